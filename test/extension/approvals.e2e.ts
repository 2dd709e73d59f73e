import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { BAD, GOOD, HermesHome, skillText } from "../support/skills";
import { until } from "../support/wait";

const MEMORY = ".hermes/memories/MEMORY.md";

(hasEditor ? describe : describe.skip)("staged writes, in VS Code", () => {
  let sandbox, hermes, editor, window, page;
  const row = (text) => window.viewRow(text);
  const tab = (text) => page.locator(".tabs-container .tab", { hasText: text });
  const proposed = () => page.locator(".editor-group-container.active .monaco-diff-editor .editor.modified");
  const line = (text) => proposed().locator(".view-line", { hasText: text });
  const remember = (content) => hermes.stage("memory", { action: "add", content }, `add: ${content}`);
  const entries = () => sandbox.read(MEMORY).split("\n§\n");
  const inTitleBar = (name) => page.locator(".active .editor-actions").getByRole("button", { name }).click();
  const decide = (text, button) => window.pressInRow(text, button, () => row(text).isHidden());

  async function open(text, title) {
    await until(`the diff of ${text}`, async () => {
      await row(text).click({ timeout: 3000 });
      await tab(title).first().waitFor({ timeout: 3000 });
      return true;
    });
  }

  async function rewriteLine(old, text) {
    await line(old).click();
    for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
    await page.keyboard.insertText(text);
    await line(text.split(" ").at(-1)).waitFor();
  }

  async function save() {
    await page.keyboard.press("Control+S");
    await row("edited by you").waitFor();
  }

  before(async () => {
    hermes = new HermesHome((sandbox = new Sandbox()));
    editor = await new Editor(sandbox).start({ settings: { "files.autoSave": "off" } });
    ({ page } = window = await editor.open());
    await page.getByRole("tab", { name: /^Agent Brake/ }).click();
  });
  beforeEach(() => sandbox.write(MEMORY, "Uses pnpm"));
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await sandbox.remove(".hermes/pending");
    await page.getByText("Nothing waits for approval").waitFor();
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("has a badge, and a diff whose squiggle follows the text and offers fixes", async () => {
    const id = remember(BAD);
    await page.locator(".activitybar .badge", { hasText: "1" }).waitFor();
    await row(/1 finding · background review/).waitFor();
    await open("browser", `Change MEMORY.md (${id})`);
    const squiggle = proposed().locator(".squiggly-warning").first();
    await squiggle.waitFor();
    await line("browser").click();
    await until(
      "the fixes",
      async () => {
        for (const key of ["Home", "ArrowRight", "Control+."]) await page.keyboard.press(key);
        await page.locator(".action-widget", { hasText: "Remove this lesson" }).waitFor({ timeout: 3000 });
        return true;
      },
      30000,
    );
    await window.screenshot("approval");
    await page.keyboard.press("Escape");
    await rewriteLine("browser", GOOD);
    await squiggle.waitFor({ state: "detached" });
    await inTitleBar("Approve Write");
    await tab(id).waitFor({ state: "detached" });
    assert.deepEqual(entries(), ["Uses pnpm", GOOD]);
  });

  it("writes a saved edit after its tab is closed, and after another write has changed the file", async () => {
    const id = remember(BAD);
    remember("Likes tabs");
    await open("browser", id);
    await rewriteLine("browser", GOOD);
    await save();
    await window.command("View: Close Editor");
    await decide("Likes tabs", "Approve Write");
    await decide("browser", "Approve Write");
    assert.deepEqual(entries(), ["Uses pnpm", "Likes tabs", GOOD]);
  });

  it("approves one write after another, while the diff of the next is open", async () => {
    remember("Likes tabs");
    const second = remember("Works nights");
    const name = "browsing";
    hermes.stage("skills", { action: "create", name, content: skillText(name) });
    hermes.stage("skills", { action: "edit", name, content: skillText(name, "Look twice.") });
    await open("Works nights", second);
    for (const text of ["Likes tabs", "Works nights", "create browsing", "edit browsing"])
      await decide(text, "Approve Write");
    assert.deepEqual(entries(), ["Uses pnpm", "Likes tabs", "Works nights"]);
    assert.equal(sandbox.read(hermes.path("browsing/SKILL.md")), skillText(name, "Look twice."));
    assert.equal(await window.notification(/(?:not|cannot be) approved/).count(), 0);
  });

  it("offers to overwrite, and not Hermes' command, when an edit clashes with a later change", async () => {
    hermes.skill("notes");
    const id = hermes.stage("skills", { action: "edit", name: "notes", content: skillText("notes", BAD) });
    await open("edit notes", id);
    await rewriteLine("browser", "Look twice.");
    await save();
    hermes.skill("notes", "Written meanwhile.");
    await page
      .locator(".editor.original .view-line, .line-delete .view-line", { hasText: "meanwhile" })
      .first()
      .waitFor();
    await inTitleBar("Approve Write");
    const refusal = window.notification("has changed since");
    await refusal.waitFor();
    assert.equal(await refusal.getByRole("button", { name: /Hermes/ }).count(), 0);
    await window.press("has changed since", "Overwrite");
    await tab(id).waitFor({ state: "detached" });
    assert.equal(sandbox.read(hermes.path("notes/SKILL.md")), skillText("notes", "Look twice."));
  });

  it("undoes a rejection with its edit, and takes a double click for one", async () => {
    const id = remember(BAD);
    await open("browser", id);
    await rewriteLine("browser", GOOD);
    await inTitleBar("Reject Write");
    await window.press("Rejected", "Undo");
    await open("edited by you", id);
    await line("idle").waitFor();
    await page.locator(".active .editor-actions").getByRole("button", { name: "Approve Write" }).dblclick();
    await window.notification(/Approved .*edited by you/).waitFor();
    assert.deepEqual([entries(), await window.notification(/./).count()], [["Uses pnpm", GOOD], 1]);
  });

  it("shows each file of a batch, and a deletion, as a diff with a title of its own", async () => {
    hermes.skill("old");
    const operations = [
      { action: "create", name: "deploy", content: skillText("deploy") },
      { action: "write_file", name: "deploy", file_path: "references/more.md", file_content: BAD },
    ];
    const batch = hermes.stage("skills", { action: "batch", operations }, "batch on deploy");
    const deletion = hermes.stage("skills", { action: "delete", name: "old" });
    await open("batch on deploy", `Create deploy/SKILL.md (${batch}, 1 of 2)`);
    await tab(`Create deploy/references/more.md (${batch}, 2 of 2)`).click();
    await proposed().locator(".squiggly-warning").first().waitFor();
    await open("delete old", `Delete the skill old (${deletion})`);
    await page.locator(".monaco-diff-editor .view-line", { hasText: "idle" }).first().waitFor();
    await window.screenshot("approval-deletion");
    await window.command("Agent Brake: Approve Write");
    await window.row("batch on deploy").waitFor();
    await page.locator(".quick-input-header").getByRole("checkbox").click();
    await page.getByRole("button", { name: "OK", exact: true }).click();
    await window.notification("old was archived").waitFor();
    assert.equal(sandbox.read(hermes.path("deploy/references/more.md")), BAD);
    assert.deepEqual([existsSync(hermes.path("old")), existsSync(hermes.path(".archive/old/SKILL.md"))], [false, true]);
  });

  it("shows in words a write that fits no file, and gives Hermes' command for it", async () => {
    const id = hermes.stage("skills", { action: "patch", name: "absent", old_string: "Wait.", new_string: "Look." });
    await row(/patch absent.*unchecked/).waitFor();
    await open("patch absent", `Pending write ${id}`);
    await page.locator(".view-line", { hasText: "Look." }).waitFor();
    await window.press("no skill", "Copy Hermes' Command");
    const copied = () => page.evaluate(() => navigator.clipboard.readText());
    await until("the clipboard", async () => (await copied()) === `/skills approve ${id}`);
  });

  it("keeps an edit through a reload, and with two tabs of the write", async () => {
    const id = remember(BAD);
    await open("browser", id);
    await rewriteLine("browser", GOOD);
    await save();
    // A browser's own reload can come before VS Code has stored which tabs are open.
    await Promise.all([page.waitForEvent("load"), window.command("Developer: Reload Window")]);
    await line("idle").waitFor();
    await window.command("View: Split Editor Right");
    sandbox.write(MEMORY, "Uses bun");
    await line("bun").waitFor();
    await open("browser", id);
    assert.equal(await tab(id).count(), 2);
    await decide("browser", "Approve Write");
    assert.deepEqual(entries(), ["Uses bun", GOOD]);
    await until("both tabs to close", async () => (await tab(id).count()) === 0);
  });
});
