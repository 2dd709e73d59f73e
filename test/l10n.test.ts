import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { CONNECTABLE } from "../src/agents";
import { agentName } from "../src/agents/names";
import { localeLanguage } from "../src/system/language";
import { counted, listed } from "../src/text/counted";
import { inEnglish, speak, t } from "../src/text/l10n";

const ROOT = join(__dirname, "..");
const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const readJson = (...path) => JSON.parse(read(...path));

/** The linter sees to it that these functions are called with plain strings. */
function messagesInSource() {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const source = files.map((name) => read("src", name).replace(/^\s*(\/\/|\/?\*).*/gm, "")).join("\n");
  const literals = [...source.matchAll(/\bt\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/g)].map(([, literal]) => literal);
  const nouns = [...source.matchAll(/(?<!function )\bcounted\([^;`]*?,\s*"([a-z -]+)",?\s*\)/g)].map(
    ([, noun]) => noun,
  );
  return [...new Set([...runInNewContext(`[${literals.join(",")}]`), ...nouns.map((noun) => `{count} ${noun}s`)])];
}

/** What a translation must keep: placeholders, icons and the targets of links. */
const fixedParts = (text) => [...new Set(text.match(/\{\w+\}|\$\([\w~-]+\)|\]\([^)]+\)/g))].sort();

function checkTranslations(english, translations) {
  const keys = Object.keys(english);
  const missing = keys.filter((key) => !translations[key]);
  const unused = Object.keys(translations).filter((key) => !(key in english));
  assert.deepEqual({ missing, unused }, { missing: [], unused: [] });
  for (const key of keys) assert.deepEqual(fixedParts(translations[key]), fixedParts(english[key]), key);
}

describe("translations", () => {
  afterEach(() => speak("en", {}));

  for (const language of ["zh-cn", "zh-tw"]) {
    it(`has each message in ${language}, with the same placeholders, and no other`, () => {
      const english = Object.fromEntries(messagesInSource().map((message) => [message, message]));
      checkTranslations(english, readJson("l10n", `bundle.l10n.${language}.json`));
    });

    it(`has the manifest and the walkthrough in ${language}, with commands named as their buttons are`, () => {
      const [english, manifest] = [readJson("package.nls.json"), readJson(`package.nls.${language}.json`)];
      checkTranslations(english, manifest);
      const messages = readJson("l10n", `bundle.l10n.${language}.json`);
      for (const [key, title] of Object.entries(english))
        if (key.startsWith("command.") && title in messages) assert.equal(manifest[key], messages[title], key);
      const outline = (file) => read(file).match(/^[#|-]|\*\*/gm);
      for (const { media } of readJson("package.json").contributes.walkthroughs[0].steps)
        assert.deepEqual(outline(media.markdown.replace(/md$/, `nls.${language}.md`)), outline(media.markdown));
    });
  }

  it("takes each text of the manifest from package.nls.json", () => {
    const texts = [];
    JSON.parse(read("package.json"), (key, value) => {
      if (/^(title|description|markdownDescription|contents)$/.test(key) || /^%.*%$/.test(value)) texts.push(value);
      return value;
    });
    const keys = Object.keys(readJson("package.nls.json")).map((key) => `%${key}%`);
    assert.deepEqual(texts.filter((text) => text !== "Agent Brake").sort(), keys.sort());
  });

  it("names every agent in the walkthrough, in each language", () => {
    const texts = [
      ...["", ".zh-cn", ".zh-tw"].map((part) => readJson(`package.nls${part}.json`)["walkthrough.connect.description"]),
      ...["", ".nls.zh-cn", ".nls.zh-tw"].map((part) => read(`media/walkthrough/connect${part}.md`)),
    ];
    // One word stands for both of Copilot's forms.
    const names = CONNECTABLE.map((id) => agentName(id).replace(/.*Copilot.*/, "Copilot"));
    for (const text of texts)
      assert.deepEqual(
        names.filter((name) => !text.includes(name)),
        [],
        text,
      );
  });

  it("fills in an agent's text as it is, and returns to Chinese after a text in English", () => {
    speak("zh-cn", { "{what} failed in {where}": "{where} 中的 {what} 失败了", "{count} files": "{count} 个文件" });
    assert.equal(t("{what} failed in {where}", { what: "{where} $&", where: "app" }), "app 中的 {where} $& 失败了");
    assert.equal(
      inEnglish(() => counted(1, "file")),
      "1 file",
    );
    assert.equal(counted(1, "file"), "1 个文件");
  });

  it("sets Latin names apart from the Chinese word that joins them", () => {
    speak("zh-cn", {});
    assert.equal(listed(["Codex", "Hermes", "Kilo Code"], "disjunction"), "Codex、Hermes 或 Kilo Code");
    assert.equal(listed(["技能", "记忆"]), "技能和记忆");
  });

  it("takes the language from the locale's variables", () => {
    const cases = [
      [{ LANG: "zh_CN.UTF-8" }, "zh-cn"],
      [{ LANG: "zh_SG" }, "zh-cn"],
      [{ LANG: "zh_HK.UTF-8" }, "zh-tw"],
      [{ LANG: "zh-Hans-HK" }, "zh-cn"],
      [{ LANG: "en_US.UTF-8", LC_MESSAGES: "zh_TW" }, "zh-tw"],
      [{ LANG: "zh_CN", LC_ALL: "en_GB" }, "en"],
      [{ LANG: "zh_CN", LC_ALL: "" }, "zh-cn"],
      [{ LANG: "en_US", LANGUAGE: "zh_TW:en" }, "zh-tw"],
      [{ LC_ALL: "C", LANGUAGE: "zh_CN" }, "en"],
      [{ LANG: "de_DE" }, "en"],
    ];
    for (const [env, language] of cases) assert.equal(localeLanguage(env), language, JSON.stringify(env));
  });
});
