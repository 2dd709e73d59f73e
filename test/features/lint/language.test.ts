import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promptsFor } from "../../../src/learning/review/prompt";
import { speak } from "../../../src/text/l10n";
import { LspClient } from "../../support/lsp";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession, refusalOf } from "../../support/scenario";
import { skillText } from "../../support/skills";

const CHINESE = /[\u3400-\u9fff]/;
const BAD = "The browser tool does not work.";
const CLAIM = "lesson/negative-tool-claim";

describe("findings for a user who reads Chinese", () => {
  let box, skill;
  beforeEach(() => {
    box = new Sandbox();
    box.env.LANG = "zh_CN.UTF-8";
    skill = box.write(".hermes/skills/notes/SKILL.md", skillText("notes", BAD));
  });
  afterEach(() => {
    speak("en", {});
    return box.dispose();
  });

  it("are Chinese in the terminal, between a place, a severity and a rule that are not", () => {
    const { stdout } = box.brake("lint", skill);
    assert.match(
      stdout,
      /SKILL\.md:\d+:1: warning: “The browser tool does not work”： ?这否定了一个工具；.*。 \[lesson\/negative-tool-claim\]$/m,
    );
    assert.match(stdout, /^检查了 1 个文件：0 个错误，1 个警告/m);
    assert.match(box.call(["lint", skill], { env: { LANG: "zh_TW" } }).stdout, /這否定了一個工具/);
  });

  it("are Chinese in the editor, where a fix still writes the file's own language", async () => {
    const editor = await new LspClient(box).start({ locale: "zh-cn" });
    await editor.open(skill, readFileSync(skill, "utf8"));
    const [{ message, range }] = await editor.shows(skill, CLAIM);
    assert.match(message, /这否定了一个工具/);
    const { contents } = await editor.ask("hover", skill, { position: range.start });
    assert.match(contents.value, /^\*\*lesson\/negative-tool-claim\*\*\n\n这否定了[^a-z]*\n\n请改为保存症状[^a-z]*$/);
    const actions = await editor.ask("codeAction", skill, { range, context: { diagnostics: [] } });
    const { changes } = actions.find(({ title }) => title === "改写为条件句").edit;
    assert.match(Object.values(changes)[0][0].newText, /^If the browser tool does not work, read the error/);
  });

  it("are English in JSON, in SARIF and in the prompt of a review", () => {
    for (const format of ["json", "sarif"]) {
      const { stdout } = box.brake("lint", "--format", format, skill);
      assert.match(stdout, /This writes a tool off/);
      assert.doesNotMatch(stdout, CHINESE);
    }
    const english = promptsFor(BAD, []);
    speak("zh-cn", JSON.parse(readFileSync(join(__dirname, "../../../l10n/bundle.l10n.zh-cn.json"), "utf8")));
    assert.deepEqual(promptsFor(BAD, []), english);
  });

  it("are English for the model and on disk, and Chinese again in the inbox", async () => {
    const [video, note] = ["yt-dlp https://videos.example/1", "Steer clear of yt-dlp."];
    const memory = box.path(`.claude/projects/${box.project.replace(/[^a-z\d]/gi, "-")}/memory/MEMORY.md`);
    const session = new HookedSession(box);
    await session.fail(video, "ERROR: HTTP Error 403");
    const write = { tool_name: "Write", tool_input: { file_path: memory, content: note } };
    assert.match(refusalOf(await session.send("PreToolUse", write)), /^- “Steer clear of yt-dlp”: yt-dlp failed in/m);
    box.write(memory, `- ${note}\n`);
    await session.pass("ls");
    await new HookedSession(box, "other").pass(video);
    assert.match(contextOf(await new HookedSession(box, "next").send("SessionStart")), /is wrong: yt-dlp succeeded/);
    assert.match(box.brake("status").stdout, /保存这条内容之后，yt-dlp 在 \S+ 成功过。/);

    box.write(skill, skillText("notes", `${BAD}\n\nSign in with ghp_${"q7Rw2Zk9Tb4X".repeat(3)}.`));
    assert.match(box.brake("skills", "list").stdout, /notes：Hermes，有害经验，危险/);
    assert.match(box.brake("skills", "snapshot").stdout, CHINESE);
    const stored = readdirSync(box.path(".agent-brake"), { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
    for (const kind of ["inbox", "claims", "survey", "snapshots"]) assert.match(stored.join(), new RegExp(kind));
    for (const name of stored) assert.doesNotMatch(box.read(join(".agent-brake", name)), CHINESE, name);
  });
});
