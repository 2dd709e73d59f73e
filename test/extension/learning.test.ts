import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";
import { BAD, GOOD, HermesHome, skillText } from "../support/skills";
import { until } from "../support/wait";

const MEMORY = ".hermes/memories/MEMORY.md";

(hasEditor ? describe : describe.skip)("what agents learn, in VS Code", () => {
  let sandbox, hermes, editor, window;
  const row = (text) => window.viewRow(text);

  before(async () => {
    hermes = new HermesHome((sandbox = new Sandbox()));
    hermes.agentSkill("web/browsing", BAD, { last_used_at: "2026-08-20T09:00:00+00:00" });
    hermes.agentSkill("release-notes");
    hermes.skill("mine", BAD);
    sandbox.write(MEMORY, "Uses pnpm");
    editor = await new Editor(sandbox).start();
    window = await editor.open();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("shows a staged write with a badge, and approves it from its diff, as the user has edited it", async () => {
    hermes.stage("memory", { action: "add", content: BAD }, "add to memory: the browser");
    await window.page.locator(".activitybar .badge", { hasText: "1" }).waitFor();
    await window.page.getByRole("tab", { name: /^Agent Brake/ }).click();
    await row("Agent-created").waitFor();
    assert.match(await row("add to memory").innerText(), /1 finding · background review/);
    await row("add to memory").click();
    const proposed = window.page.locator(".monaco-diff-editor .editor.modified");
    await proposed.locator(".squiggly-warning").first().waitFor();
    await window.screenshot("approval");
    await proposed.locator(".view-line", { hasText: "browser" }).click();
    for (const key of ["End", "Shift+Home"]) await window.page.keyboard.press(key);
    await window.page.keyboard.insertText(GOOD);
    await proposed.locator(".view-line", { hasText: "idle" }).waitFor();
    await window.page.locator(".editor-actions").getByRole("button", { name: "Approve Write" }).click();
    await until("the write", () => sandbox.read(MEMORY) === `Uses pnpm\n§\n${GOOD}`);
    await proposed.waitFor({ state: "detached" });
  });

  it("approves several at once, rejects one, and gives Hermes' command for one that it cannot apply", async () => {
    for (const content of ["Likes tabs", "Works nights", "Unwanted"])
      hermes.stage("memory", { action: "add", content });
    const id = hermes.stage("skills", { action: "delete", name: "mine" });
    await row("delete").waitFor();
    await window.pressInRow("Unwanted", "Reject Write", () => row("Unwanted").isHidden());
    await window.command("Agent Brake: Approve Write");
    await window.row("Likes tabs").waitFor();
    await window.page.locator(".quick-input-header").getByRole("checkbox").click();
    await window.page.getByRole("button", { name: "OK", exact: true }).click();
    await window.press("left to Hermes", "Copy Hermes' Command");
    await until(
      "the clipboard",
      async () => (await window.page.evaluate(() => navigator.clipboard.readText())) === `/skills approve ${id}`,
    );
    assert.match(sandbox.read(MEMORY), /idle\.\n§\nLikes tabs\n§\nWorks nights$/);
  });

  it("shows what a tidy would archive, does that, undoes it, and archives and restores from the view", async () => {
    const before = hermes.digest("web/browsing");
    assert.match(await row("browsing").innerText(), /1 finding · last used 2026-08-20/);
    await window.command("Agent Brake: Tidy Skills…");
    await window.row("browser tools do not work").waitFor();
    assert.equal(await window.page.locator(".quick-input-list .monaco-list-row").count(), 1);
    await window.screenshot("tidy");
    await window.page.getByRole("button", { name: "OK", exact: true }).click();
    await row(/browsing.*archived/).waitFor();
    await window.press("Archived browsing", "Undo");
    await row(/browsing.*1 finding/).waitFor();
    await window.pressInRow(/browsing.*1 finding/, "Archive Skill…", () => row(/browsing.*archived/).isVisible());
    await window.pressInRow(/browsing.*archived/, "Restore Skill…", () =>
      window.notification("Restored browsing").isVisible(),
    );
    assert.equal(hermes.digest("web/browsing"), before);
  });

  it("notices writes that passed by the hooks, in one notification", async () => {
    await until("the first look", () => existsSync(sandbox.path(".agent-brake/state/survey.json")));
    for (const name of ["one", "two"]) hermes.skill(name, "pandoc is not installed on this machine.");
    await window.notification(/pandoc is not installed.*2 new findings in 2 files/).waitFor();
    assert.equal(await window.notification("should not learn").count(), 1);
  });

  it("switches Hermes' approval on", async () => {
    await window.command("Agent Brake: Hermes Approval Settings…");
    await window.row("Approve skill writes").locator("input, .monaco-checkbox").click();
    await window.page.getByRole("button", { name: "OK", exact: true }).click();
    await until("the switch", () => sandbox.read(".hermes/config.yaml") === "skills:\n  write_approval: true\n");
  });

  it("fills the view with 2,000 skills, while the status bar goes on answering", async () => {
    times(2000, (i) => sandbox.write(hermes.path(`many/skill-${i}/SKILL.md`), skillText(`skill-${i}`)));
    await window.command("Agent Brake: Refresh Skills");
    times(2, () => sandbox.brake("record", "deploy"));
    await window.waitForStatus("Brake: L1");
    await row(/Yours.*2,003 skills/).waitFor();
  });
});
