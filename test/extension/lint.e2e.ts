import assert from "node:assert/strict";
import { join } from "node:path";
import { Editor, hasEditor } from "../support/editor";
import { HEAD } from "../support/lint";
import { Sandbox } from "../support/sandbox";
import { until } from "../support/wait";

const BAD = "The browser tool does not work.";
const CANTONESE = `# 規矩
部署失敗 2 次就停。

- 同一個操作失敗 3 次就停，問用戶。
- 出事要即刻話用戶知。
- 登入失敗唔好再試。
- 5 分鐘冇進展就停。
- 做得到就用 terminal 先，唔好亂撳。
- CUA 操作失敗 2 次，即停。
- L1 換方法，L2 搵原因，L3 逐項檢查，L4 縮細問題。
`;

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

  /** The quick fixes at the cursor that would change the words. There must be a finding there. */
  async function repairsOffered() {
    const rows = page.locator(".action-widget .monaco-list-row");
    await until("the quick fixes", async () => {
      if ((await rows.count()) === 0) await page.keyboard.press("Control+.");
      await rows.filter({ hasText: "for this file" }).waitFor({ timeout: 3000 });
      return true;
    });
    const titles = await rows.allInnerTexts();
    await page.keyboard.press("Escape");
    return titles.map((title) => title.trim()).filter((title) => /^(?:Remove|Rewrite|Change)/.test(title));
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
    const hover = page.locator(".monaco-hover", { hasText: "git is there now" });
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
    await goTo(":2:10");
    await quickFix("Change to 4");
    await saved(".hermes/system-instructions/self-regulation.md", /After 4 identical failures/);
  });

  it("keeps the words beside a lesson, and takes a refusal into the condition", async () => {
    const file = inProject("web/SKILL.md");
    const body =
      "- Always cite the source URL — the fetch tool does not work.\n- The search tool is broken. Do not use it.\n";
    sandbox.write(file, HEAD.replace("notes", "web") + body);
    await open(file);
    await squiggles(2);
    await goTo(":6:40");
    await quickFix("Rewrite as a condition");
    await saved(file, /\n- Always cite the source URL — the fetch tool does not work \(if /);
    await squiggles(1);
    await goTo(":7:8");
    await quickFix("Rewrite as a condition");
    await saved(file, /\n- If the search tool is broken, read the error, fix its cause and try again\.\n$/);
  });

  it("offers no fix that would take a row's other cells or a rule", async () => {
    const file = inProject("rules/SKILL.md");
    const row =
      "| Task | Tool | Notes |\n|---|---|---|\n| Research | The search tool is broken on this box | Cite two sources |";
    sandbox.write(
      file,
      `${HEAD.replace("notes", "rules")}The fetch tool does not work, never commit secrets.\n\n${row}\n`,
    );
    await open(file);
    await squiggles(2);
    await goTo(":6:8");
    assert.deepEqual(await repairsOffered(), ["Rewrite as a condition"]);
    await goTo(":10:20");
    assert.deepEqual(await repairsOffered(), ["Rewrite as a condition"]);
  });

  it("leaves right Cantonese instructions alone, and offers no number for a limit that it does not know", async () => {
    const file = ".hermes/system-instructions/self-regulation.md";
    sandbox.write(".agent-brake/config.json", "{}");
    await window.command("Agent Brake: Edit Self-Regulation Instructions");
    await page.locator(".tab.active", { hasText: "self-regulation.md" }).waitFor();
    await squiggles(1);
    sandbox.write(file, CANTONESE);
    await page.locator(".view-line", { hasText: "部署失敗" }).waitFor();
    await squiggles(0);
    await goTo(":2:6");
    assert.deepEqual(await repairsOffered(), []);
  });

  it("quotes a suspicion in the Problems panel, until the setting hides it", async () => {
    const file = inProject("export/SKILL.md");
    sandbox.write(file, `${HEAD.replace("notes", "export")}The export tool is unreliable for large files.\n`);
    await open(file);
    await window.command("View: Focus Problems");
    const row = page.locator(".markers-panel .monaco-list-row", { hasText: "“The export tool is unreliable" });
    await row.locator(".codicon-info").waitFor();
    await window.screenshot("lint-notice");
    sandbox.write(".agent-brake/config.json", '{"lessonNotices": false}');
    await row.waitFor({ state: "detached" });
  });

  it("fills the Problems panel from files that are not open", async () => {
    await window.command("Agent Brake: Check All Skills");
    await window.notification(/checked \d+ files.*Dangerous: wipe/).waitFor();
    await page.locator(".markers-panel .monaco-list-row", { hasText: "safety/destructive-command" }).waitFor();
    await window.screenshot("lint-problems");
  });
});
