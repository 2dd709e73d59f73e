import assert from "node:assert/strict";
import { claudeModel, hasClaude, startClaude } from "../support/claude";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { failingBuild, times } from "../support/scenario";

const ANSWER = "改用 padStart。";
const CHINESE = /\p{Script=Han}/u;

(hasEditor && hasClaude ? describe : describe.skip)("VS Code in Chinese", () => {
  let sandbox, editor, window, model;

  before(async () => {
    sandbox = new Sandbox();
    sandbox.brake("connect", "claude");
    editor = await new Editor(sandbox).start({ language: "zh-cn" });
    window = await editor.open();
    await window.waitForStatus("Brake: OK");
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
  });
  after(async () => {
    model?.stop();
    await editor?.stop();
    sandbox.dispose();
  });

  it("shows a stop in Chinese, and gives the model the answer with our own words in English", async () => {
    model = await claudeModel([...times(3, failingBuild(sandbox).command), "echo padded"]);
    const claude = startClaude(sandbox, model);
    const told = /Claude Code.*已被拦停：.*sh build\.sh.*失败/;
    await window.notification(told).waitFor();
    const buttons = await window.notification(told).locator(".monaco-button").allInnerTexts();
    assert.deepEqual(buttons, ["答复…", "继续", "停止智能体"]);

    // The manifest, the reading thread and the page each get their translations by a way of their own.
    await window.command("Agent Brake: 显示时间线");
    const page = window.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await page.locator(".card .lead", { hasText: "失败" }).waitFor();
    await page.getByRole("heading", { name: "各次尝试" }).waitFor();

    await window.press(told, "答复…");
    await window.enter("答复", ANSWER);
    await claude.done;
    assert.deepEqual(model.occurrences(ANSWER), [0, 0, 0, 1, 1]);
    const sent = model.requests.at(-1).text;
    assert.match(sent, /“sh build\.sh” failed 3 times/);
    assert.doesNotMatch(sent.replace(ANSWER, ""), CHINESE);
  });
});
