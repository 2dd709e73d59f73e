import assert from "node:assert/strict";
import { CopilotChat, hasChat } from "../../support/copilot-chat";
import { Sandbox } from "../../support/sandbox";
import { failingBuild, times } from "../../support/scenario";
import { until } from "../../support/wait";

// The rest is in stress/copilot-chat.stress.ts.
(hasChat ? describe : describe.skip)("the real Copilot Chat", function () {
  this.timeout(480_000);
  let sandbox, chat;
  before(() => (chat = new CopilotChat((sandbox = new Sandbox()))));
  after(async () => {
    await chat.stop();
    sandbox.dispose();
  });

  it("is instructed, hinted, held after three commands that only an exit code shows to fail, and answered", async () => {
    const build = failingBuild(sandbox);
    const quiet = `${build.command} 2>/dev/null`;
    sandbox.brake("connect", "copilot");
    const { model, window } = await chat.start();
    await chat.send(times(4, quiet));
    const told = window.notification(/Copilot in project.* is stopped.*failed 3 times/);
    await chat.allowUntil("the stop", async () => (await told.count()) > 0);
    await until("the fourth call to be asked for", () => model.requests.length === 4);
    await window.screenshot("copilot-chat");
    assert.equal(sandbox.status().actions.length, 1);

    await window.press("is stopped", "Answer…");
    await window.enter("Answer Copilot", "Leave the build alone.");
    await chat.allowUntil("the answer", () => model.requests.length === 5);
    assert.equal(build.runs(), 3);
    assert.deepEqual(model.occurrences("Leave the build alone."), [0, 0, 0, 0, 1]);
    assert.deepEqual(model.occurrences("Hard rules"), times(5, 1));
    assert.equal(model.occurrences("[Agent Brake L1]").at(-1), 1);
  });
});
