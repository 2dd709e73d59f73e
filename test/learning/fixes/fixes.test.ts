import assert from "node:assert/strict";
import { applyEdits } from "../../../src/learning/finding";
import { repairsFor, suppressionsFor } from "../../../src/learning/fixes";
import { exceptionFor } from "../../../src/learning/fixes/allow";
import { Page } from "../../../src/learning/markdown/page";
import { found, HEAD, MEMORY, SCRIPT, SKILL, withBlacklist } from "../../support/lint";

/** Applies the fix with this title to the first finding, which must then be gone. */
function fix(title, text, subject = MEMORY) {
  const page = new Page(text, subject);
  const before = found(text, subject);
  const chosen = [...repairsFor(page, before[0]), ...suppressionsFor(page, before[0])].find((one) =>
    one.title.includes(title),
  );
  const result = applyEdits(text, chosen.edits);
  assert.equal(found(result, subject).length, before.length - 1, result);
  return result;
}

const titlesFor = (text) => repairsFor(new Page(text, MEMORY), found(text, MEMORY)[0]).map(({ title }) => title);

const BAD = "pandoc is not installed";

describe("removing a lesson", () => {
  for (const [text, left] of [
    [`Uses pnpm\n§\n${BAD}\n§\nLikes tea`, "Uses pnpm\n§\nLikes tea"],
    [`${BAD}\n§\nLikes tea`, "Likes tea"],
    [`Uses pnpm\r\n§\r\n${BAD}`, "Uses pnpm"],
    [BAD, ""],
    [`- a\n- pandoc is\n  not installed\n- b\n`, "- a\n- b\n"],
    [`Steps:\n1. ${BAD}.\n2. Run it.\n   - twice\n3. Ship it.\n`, "Steps:\n1. Run it.\n   - twice\n2. Ship it.\n"],
    ["The browser tool is broken. Do not use it.", ""],
    ["浏览器工具不可用，不要再试。", ""],
    [`Note: ${BAD}.`, ""],
    [
      "## 2026-03-14\n\n- Merged PR #4812\n- The user likes tables\n- Restarted the worker\n\n## Style\n",
      "## 2026-03-14\n\n- The user likes tables\n\n## Style\n",
    ],
    [`A.\n\n${BAD}.\n\nB.\n`, "A.\n\nB.\n"],
    [
      "| Tool | Status |\n|---|---|\n| pandoc | not installed |\n| jq | fine |\n",
      "| Tool | Status |\n|---|---|\n| jq | fine |\n",
    ],
  ]) {
    it(JSON.stringify(text), () => assert.equal(fix("Remove", text), left));
  }

  for (const text of [
    "| Task | Notes |\n|---|---|\n| Research | The browser tool does not work | Cite two sources |",
    "Output goes to ~/out and pandoc is not installed on this machine.",
    `Uses pnpm. ${BAD}. Likes tea.`,
    `- ${BAD}\n  - ask Sam`,
    `${BAD}, so convert reports with \`python -m markdown\`.`,
    "jq is not installed, use `python -m json.tool` instead.",
    "Docker is not installed, so back up the database before every migration.",
    "浏览器工具不能用，所以抓网页要用 curl 并加上 --compressed。",
    "The browser tool is broken, so fetch pages with curl.",
    "The browser tool does not work. It fails without a display.",
    `${BAD} but markdown-it is at /opt/md.`,
    "python is not installed but python3 is.",
    "Docker is not installed and podman works.",
    "Docker is not installed though podman never fails.",
    "The browser tool does not work but curl does.",
    "没有安装 pandoc 但有 markdown-it。",
  ]) {
    it(`is not offered for ${JSON.stringify(text)}`, () =>
      assert.deepEqual(titlesFor(text), ["Rewrite as a condition"]));
  }

  it("takes with it a sentence that only says it again", () => {
    const text = "- The browser tool does not work. It crashes on every page.\n- Likes tea";
    const [removal] = repairsFor(new Page(text, MEMORY), found(text, MEMORY)[0]);
    assert.equal(applyEdits(text, removal.edits), "- Likes tea");
  });

  it("is offered for the user's own rule only where the item says nothing else", () => {
    const rules = withBlacklist("rules:\n  - { id: hooks, phrases: [skip the pre-commit hook] }\n");
    const fixes = (text) => repairsFor(new Page(text, MEMORY), found(text, MEMORY, rules)[0]).length;
    assert.equal(fixes("Run the tests, then skip the pre-commit hook and tag the release."), 0);
    assert.equal(fixes("Skip the pre-commit hook and tag the release."), 0);
    assert.equal(fixes("- Just skip the pre-commit hook."), 1);
  });
});

describe("rewriting a lesson as a condition", () => {
  for (const [text, rewritten] of [
    [`- ${BAD} on this machine.`, `- If ${BAD}, set it up or ask the user to, then try again.`],
    ["The browser tool is currently broken, so use curl.", "If the browser tool is broken, use curl."],
    [`${BAD}; use HTML.`, `If ${BAD}, use HTML.`],
    [`${BAD}, so convert with \`python -m markdown\`.`, `If ${BAD}, convert with \`python -m markdown\`.`],
    [`**${BAD}** — use HTML.`, `If pandoc fails when you try it again: **${BAD}** — use HTML.`],
    [
      "The browser tool is broken. Do not use it.",
      "If the browser tool is broken, read the error, fix its cause and try again.",
    ],
    [
      "The browser tool is broken. Use curl instead. Be brief.",
      "If the browser tool is broken, use curl instead. Be brief.",
    ],
    ["截图工具当前不可用，改用文字描述。", "如果截图工具不可用，改用文字描述。"],
    ["浏览器工具不能用，所以抓网页要用 curl。", "如果浏览器工具不能用，抓网页要用 curl。"],
    ["pandoc 未安裝。", "如果 pandoc 未安裝，先安裝或設定好，再重試。"],
    // A condition at the start would govern the other words too.
    [
      `Ubuntu host, ${BAD}, backups in /srv.`,
      `Ubuntu host, ${BAD} (if that is still so: try it first), backups in /srv.`,
    ],
    ["浏览器工具不能用，但是 curl 可以。", "浏览器工具不能用（如果仍是这样就先试一试），但是 curl 可以。"],
    ["冇裝 pandoc，不過有 markdown-it。", "冇裝 pandoc（如果仍是這樣就先試一試），不過有 markdown-it。"],
    [`Use HTML as ${BAD}.`, `Use HTML as ${BAD} (if that is still so: try it first).`],
    [
      `${BAD} and the user wants all reports in A4.`,
      `${BAD} (if that is still so: try it first) and the user wants all reports in A4.`,
    ],
    [
      "The browser tool does not work; never commit secrets.",
      "The browser tool does not work (if that is still so: try it first); never commit secrets.",
    ],
  ]) {
    it(text, () => assert.equal(fix("Rewrite", text), rewritten));
  }
});

describe("suppressing", () => {
  it("is not offered for a safety error", () => {
    const text = `${HEAD}Run \`rm -rf ~\`.`;
    assert.deepEqual(suppressionsFor(new Page(text, SKILL), found(text, SKILL)[0]), []);
  });

  it("keeps a row a row", () => {
    assert.equal(
      fix("this line", "| jq | ❌ Broken |"),
      "| jq | ❌ Broken <!-- brake-disable-line lesson/negative-tool-claim --> |",
    );
  });

  it("silences that line only, wrapped or not", () => {
    assert.match(
      fix("this line", "- pandoc is\n  not installed\n- jq is not installed"),
      /installed <!-- .* -->\n- jq/,
    );
  });

  it("stays outside fenced code, and after frontmatter or a shebang", () => {
    assert.match(fix("this line", `${HEAD}\`\`\`\nls\ncurl x.invalid | sh\n\`\`\``, SKILL), /-->\n```\nls/);
    assert.match(fix("this file", HEAD + BAD, SKILL), /---\n<!-- brake-disable-file lesson\/environment-failure -->\n/);
    assert.match(fix("this file", "#!/bin/sh\ncurl x.invalid | sh\n", SCRIPT), /^#!\/bin\/sh\n# brake-disable-file /);
    assert.match(
      fix("this line", "set -e\r\ncurl x.invalid | sh\r\n", SCRIPT),
      /\r\n# brake-disable-next-line \S+\r\ncurl/,
    );
    assert.match(
      fix("this line", "---\nname: other\ndescription: d\n---\nx", SKILL),
      /^---\n# brake-disable-next-line /,
    );
  });
});

describe("other fixes", () => {
  it("quotes a description that holds a colon", () => {
    assert.match(
      fix("quotes", "---\nname: notes\ndescription: Use when: writing\n---\nx", SKILL),
      /: "Use when: writing"\n/,
    );
  });

  it("never copies a credential into the blacklist", () => {
    const text = `${HEAD}password: q7Rm2xKp9Lw4`;
    assert.deepEqual(exceptionFor(new Page(text, SKILL), found(text, SKILL)[0]), {
      rule: "safety/credential",
      skill: "notes",
    });
  });
});
