import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CancellationTokenSource, WorkDoneProgress } from "vscode-languageserver/node";
import { HEAD } from "../support/lint";
import { LspClient } from "../support/lsp";
import { Sandbox } from "../support/sandbox";

const BAD = "The browser tool does not work.";
const CLAIM = "lesson/negative-tool-claim";

describe("brake lsp", () => {
  let box, editor, skill, blacklist;
  beforeEach(async () => {
    box = new Sandbox();
    skill = box.write(".hermes/skills/notes/SKILL.md", HEAD + BAD);
    blacklist = box.path(".agent-brake/blacklist.yaml");
    editor = await new LspClient(box).start();
  });
  afterEach(() => box.dispose());

  async function run(title, range) {
    const actions = await editor.ask("codeAction", skill, { range, context: { diagnostics: [] } });
    await editor.connection.sendRequest(
      "workspace/executeCommand",
      actions.find((action) => action.title === title).command,
    );
  }

  it("follows edits, links each rule to its section, and clears on close", async () => {
    await editor.open(skill, `\uFEFF${HEAD}${BAD}`);
    const [{ range, codeDescription }] = await editor.shows(skill, CLAIM);
    const link = new URL(codeDescription.href);
    assert.equal(readFileSync(fileURLToPath(link), "utf8").split("\n")[Number(link.hash.slice(2)) - 1], `### ${CLAIM}`);
    await editor.change(skill, "pandoc is not installed", range);
    await editor.shows(skill, "lesson/environment-failure");
    await editor.close(skill);
    await editor.shows(skill);
  });

  it("checks a staged write as its file, and finds no fault in the empty side of a deletion", async () => {
    const query = encodeURIComponent(JSON.stringify({ id: "a1", side: "proposed", file: skill }));
    const proposed = new URL(`agent-brake-pending:/a1/proposed/SKILL.md?${query}`);
    await editor.open(proposed, HEAD + BAD);
    await editor.shows(proposed, CLAIM);
    await editor.change(proposed, "");
    await editor.shows(proposed);
  });

  it("explains a finding and gives the skill's verdict on hover", async () => {
    box.write(".hermes/skills/notes/scripts/run.sh", "rm -rf /\n");
    await editor.open(skill, HEAD + BAD);
    const hover = async (line) =>
      (await editor.ask("hover", skill, { position: { line, character: 2 } })).contents.value;
    assert.match(await hover(5), /Good: `When the browser tool times out/);
    assert.match(await hover(1), /\*\*dangerous\*\*, from its 2 files/);
  });

  it("applies an unsaved blacklist at once, and keeps its last good rules while it is broken", async () => {
    await editor.open(skill, `${HEAD}Use the office VPN.`);
    await editor.open(blacklist, "rules: [{id: vpn, phrases: [office vpn]}]");
    await editor.shows(skill, "blacklist/custom/vpn");
    await editor.change(blacklist, "rules: [");
    await editor.shows(blacklist, "blacklist/syntax");
    await editor.change(skill, `${HEAD}Use the office VPN. ${BAD}`);
    await editor.shows(skill, "blacklist/custom/vpn", CLAIM);
    await editor.close(blacklist);
    await editor.shows(skill, CLAIM);
  });

  it("follows the blacklist on disk", async () => {
    await editor.open(skill, HEAD + BAD);
    await editor.shows(skill, CLAIM);
    box.write(blacklist, "severity: {lesson/*: off}");
    await editor.shows(skill);
  });

  it("keeps two exceptions in a row while the blacklist's editor is behind the disk", async () => {
    await editor.open(blacklist, box.read(box.write(blacklist, "version: 1\n")));
    await editor.open(skill, `${HEAD}${BAD}\n\nThe search tool is broken.`);
    for (const { range } of await editor.shows(skill, CLAIM, CLAIM)) await run("Allow this in the blacklist", range);
    assert.match(box.read(blacklist), /browser tool[^]*search tool/);
  });

  it("allows a finding and forbids a selection, but leaves a broken blacklist alone", async () => {
    await editor.open(skill, HEAD + BAD);
    const [{ range }] = await editor.shows(skill, CLAIM);
    await run("Allow this in the blacklist", range);
    await editor.shows(skill);
    await run("Add the selection to the blacklist", range);
    await editor.shows(skill, "blacklist/custom/the-browser-tool-does");
    box.write(blacklist, "rules: [");
    await run("Add the selection to the blacklist", range);
    assert.match(editor.messages[0], /has an error/);
    assert.equal(box.read(blacklist), "rules: [");
  });

  it("completes the names of installed skills", async () => {
    await editor.open(blacklist, "blockedSkills:\n  - ");
    const items = await editor.ask("completion", blacklist, { position: { line: 1, character: 4 } });
    assert.deepEqual(
      items.map(({ label }) => label),
      ["notes"],
    );
  });

  it("checks the homes and the workspace, and keeps closed files up to date", async () => {
    const context = box.write(join(box.project, "AGENTS.md"), BAD);
    box.write(".claude/skills/wipe/SKILL.md", `${HEAD.replace("notes", "wipe")}Run \`rm -rf ~\`.`);
    assert.deepEqual(await editor.connection.sendRequest("agentBrake/checkAll", {}), {
      files: 3,
      findings: 3,
      suppressed: 0,
      dangerous: ["wipe"],
      caution: [],
    });
    await editor.shows(context, CLAIM);
    box.write(blacklist, "allow: [{skill: notes}]");
    await editor.shows(skill);
    box.write(context, "Be brief.");
    await editor.shows(context);
  });

  it("reports progress, and stops when cancelled", async () => {
    for (let count = 0; count < 300; count++)
      box.write(`.hermes/skills/s${count}/SKILL.md`, HEAD + `${BAD}\n\n`.repeat(100));
    const source = new CancellationTokenSource();
    editor.connection.onProgress(
      WorkDoneProgress.type,
      "p",
      ({ message }) => /^[1-9]/.test(message) && source.cancel(),
    );
    const { files } = await editor.connection.sendRequest("agentBrake/checkAll", { workDoneToken: "p" }, source.token);
    assert.ok(files > 0 && files < 300, `${files} files`);
  });
});
