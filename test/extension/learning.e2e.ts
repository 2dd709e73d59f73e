import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";
import { BAD, HermesHome, skillText } from "../support/skills";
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
    await window.page.getByRole("tab", { name: /^Agent Brake/ }).click();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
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
