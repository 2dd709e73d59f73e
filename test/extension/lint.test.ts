import assert from "node:assert/strict";
import { join } from "node:path";
import { Editor, hasEditor } from "../support/editor";
import { HEAD } from "../support/lint";
import { Sandbox } from "../support/sandbox";
import { until } from "../support/wait";

const BAD = "The browser tool does not work.";

(hasEditor ? describe : describe.skip)("diagnostics in VS Code", () => {
  let sandbox, editor, window, page;
  const inProject = (file) => join(sandbox.project, file);
  const servers = () =>
    sandbox
      .run("ps", ["-eo", "args"])
      .stdout.split("\n")
      .filter((line) => line.includes(sandbox.dir) && line.includes("dist/server.js"));
  const squiggles = (count) =>
    until(
      `${count} squiggles`,
      async () => (await page.locator(".editor-instance .squiggly-warning").count()) === count,
    );
  const saved = (file, pattern) => until(`${file} to match ${pattern}`, () => pattern.test(sandbox.read(file)));

  async function goTo(place) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(place);
    await window.row(place.startsWith(":") ? "line" : place.split("/").at(-1)).waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }

  async function open(file) {
    await goTo(file);
    await page.locator(".tab.active", { hasText: file.split("/").at(-1) }).waitFor();
  }

  async function quickFix(title, screenshot?) {
    const row = page.locator(".action-widget .monaco-list-row", { hasText: title });
    await until(`the quick fix ${title}`, async () => {
      if (!(await row.isVisible())) await page.keyboard.press("Control+.");
      await row.waitFor({ timeout: 3000 });
      return true;
    });
    if (screenshot) await window.screenshot(screenshot);
    // The menu ignores the pointer until it has moved.
    const { x, y } = await row.boundingBox();
    await page.mouse.move(x + 30, y + 8, { steps: 3 });
    await row.click();
  }

  before(async () => {
    sandbox = new Sandbox();
    sandbox.write(inProject("README.md"), BAD);
    sandbox.write(inProject("notes/SKILL.md"), `${HEAD}- 😀 ${BAD}\n- pandoc 未安裝。\n- Use the office VPN.\n`);
    sandbox.write(inProject("memories/MEMORY.md"), "Uses pnpm\n§\ngit is not installed\n§\nLikes tea");
    sandbox.write(".hermes/skills/wipe/SKILL.md", `${HEAD.replace("notes", "wipe")}Run the script.`);
    sandbox.write(".hermes/skills/wipe/scripts/run.sh", "rm -rf ~\n");
    editor = await new Editor(sandbox).start({
      settings: { "files.autoSave": "afterDelay", "files.autoSaveDelay": 50 },
    });
    window = await editor.open();
    ({ page } = window);
    await window.waitForStatus("Brake:");
    await window.clearNotifications();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await page.keyboard.press("Escape");
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("starts the server only for a file that an agent reads", async () => {
    await open(inProject("README.md"));
    assert.equal(servers().length, 0);
    await open(inProject("memories/MEMORY.md"));
    await squiggles(1);
    assert.equal(servers().length, 1);
  });

  it("explains a lesson with the machine's evidence, and links to its rule", async () => {
    await goTo(":3:3");
    await window.command("Show or Focus Hover");
    const hover = page.locator(".monaco-hover", { hasText: "git is on PATH now" });
    await hover.getByText("Good:").waitFor();
    await window.screenshot("lint-hover");
    await hover.locator("a.code-link").click();
    await page.locator(".tab.active", { hasText: "rules.md" }).waitFor();
    await page.locator(".view-line", { hasText: /###.lesson\/environment-failure/ }).waitFor();
  });

  it("removes a lesson with its § separator", async () => {
    await open(inProject("memories/MEMORY.md"));
    await goTo(":3:3");
    await quickFix("Remove this lesson", "lint-quick-fixes");
    await saved(inProject("memories/MEMORY.md"), /^Uses pnpm\n§\nLikes tea$/);
    await squiggles(0);
  });

  it("rewrites a lesson as a condition, and allows another in the blacklist", async () => {
    await open(inProject("notes/SKILL.md"));
    await squiggles(2);
    await goTo(":7:5");
    await quickFix("Rewrite as a condition");
    await saved(inProject("notes/SKILL.md"), /- 如果 pandoc 未安裝，/);
    await goTo(":6:10");
    await quickFix("Allow this in the blacklist");
    await saved(".agent-brake/blacklist.yaml", /text: The browser tool does not work/);
    await squiggles(0);
  });

  it("adds a selection to the blacklist", async () => {
    await goTo(":8:3");
    await page.keyboard.press("Shift+End");
    await quickFix("Add the selection to the blacklist");
    await saved(".agent-brake/blacklist.yaml", /- Use the office VPN\./);
    await squiggles(1);
  });

  it("opens the blacklist, completes a skill's name, and marks an unknown one", async () => {
    await window.command("Agent Brake: Edit Skill Blacklist");
    await page.locator(".tab.active", { hasText: "blacklist.yaml" }).waitFor();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("  - wi");
    await squiggles(1);
    await page.keyboard.press("Control+Space");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "wipe" }).waitFor();
    await window.screenshot("lint-blacklist");
    await page.keyboard.press("Enter");
    await squiggles(0);
  });

  it("brings a number in the instructions in line with a new policy", async () => {
    await window.command("Agent Brake: Edit Self-Regulation Instructions");
    await page.locator(".tab.active", { hasText: "self-regulation.md" }).waitFor();
    await page.locator(".editor-instance .squiggly-info").waitFor();
    sandbox.write(".agent-brake/config.json", '{"limit": 4}');
    await squiggles(1);
    await goTo(":5:10");
    await quickFix("Change to 4");
    await saved(".hermes/system-instructions/self-regulation.md", /After 4 identical failures/);
  });

  it("fills the Problems panel from files that are not open", async () => {
    await window.command("Agent Brake: Check All Skills");
    await window.notification(/checked \d+ files.*Dangerous: wipe/).waitFor();
    await page.locator(".markers-panel .monaco-list-row", { hasText: "safety/destructive-command" }).waitFor();
    await window.screenshot("lint-problems");
  });
});
