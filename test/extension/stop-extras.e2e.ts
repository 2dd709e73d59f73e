import assert from "node:assert/strict";
import { Editor, hasEditor } from "../support/editor";
import { BRAKE, Sandbox } from "../support/sandbox";
import { contextOf, HookedSession } from "../support/scenario";
import { until } from "../support/wait";

(hasEditor ? describe : describe.skip)("explaining and ignoring a stop in VS Code", () => {
  let sandbox, editor, window;
  before(async () => {
    sandbox = new Sandbox();
    editor = await new Editor(sandbox).start();
    window = await editor.open();
    await window.waitForStatus("Brake: Off");
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("explains a held stop, and never stops for that command again", async () => {
    const session = new HookedSession(sandbox);
    const { reply } = await session.loop("npm run flaky -- --seed 1");
    await window.waitForStatus("Brake: STOP");
    await window.command("Agent Brake: Explain Stop");
    await window.page.locator(".view-line", { hasText: /3\..*npm.run.flaky/ }).waitFor();
    await window.statusItem.click();
    await window.pick("npm run flaky");
    await window.row("Never Stop for This…").waitFor();
    await window.screenshot("explain");
    await window.pick("Never Stop for This…");
    await window.enter("Never Stop for This", "npm run flaky*");
    assert.match(contextOf(await reply), /let you continue/);
    assert.deepEqual(JSON.parse(sandbox.read(".agent-brake/config.json")).ignore, ["npm run flaky*"]);
    assert.equal(await (await session.loop("npm run flaky -- --seed 2")).reply, undefined);
    await window.waitForStatus("Brake: OK");
  });

  it("counts the inbox in the status bar, lists it in the side bar, and dismisses an item", async () => {
    sandbox.write(".agent-brake/config.json", '{ "holdMinutes": 0 }');
    const session = new HookedSession(sandbox, "overnight");
    await (
      await session.loop("make release")
    ).reply;
    await session.send("SessionEnd");
    await window.waitForStatus("Brake: OK");
    await window.statusItem.locator(".codicon-inbox").waitFor();
    await window.clearNotifications();
    await window.command("Agent Brake: Focus on Inbox View");
    await window.viewRow("Unanswered stop").click();
    await window.notification("ended with no answer: “make release” failed 3 times").waitFor();
    await window.screenshot("inbox");
    await window.press("ended with no answer", "Dismiss");
    await window.statusItem.locator(".codicon-inbox").waitFor({ state: "detached" });
    assert.deepEqual(sandbox.status().inbox, []);
  });

  it("asks once whether to use a project's own settings", async () => {
    sandbox.write(`${sandbox.project}/.agent-brake/config.json`, '{ "ignore": ["make docs"], "onStop": ["curl"] }');
    const question =
      /Use this project's own.*\? Commands that match “make docs” are never counted.*"onStop" is ignored/;
    await window.notification(question).waitFor();
    await window.screenshot("project-settings");
    await window.press(question, "Accept");
    await until("the acceptance", () => sandbox.read(".agent-brake/trusted-projects.json"));
    const session = new HookedSession(sandbox, "in-project");
    assert.equal(await (await session.loop("make docs")).reply, undefined);
  });

  it("shows what was accepted of a project, takes it back, and does not offer a broken file", async () => {
    await window.command("Review This Project's Settings…");
    await window.notification(/You have accepted.*“make docs”/).waitFor();
    await window.screenshot("project-accepted");
    await window.press(/You have accepted/, "Take Back");
    await until("it to be taken back", () => !sandbox.read(".agent-brake/trusted-projects.json").includes("make docs"));

    const ignore = Array.from({ length: 30 }, (_, i) => `task number ${i}`);
    sandbox.write(`${sandbox.project}/.agent-brake/config.json`, JSON.stringify({ ignore }));
    await window.press(/too much to list here/, "Review…");
    const dialog = window.page.locator(".monaco-dialog-box", { hasText: "task number 29" });
    await dialog.waitFor();
    await window.screenshot("project-review");
    await dialog.getByRole("button", { name: "Not Now" }).click();

    sandbox.write(`${sandbox.project}/.agent-brake/config.json`, '{ "limit": }');
    const broken = window.notification(/cannot be accepted as they are: .*config.json:1/);
    await broken.waitFor();
    assert.equal(await broken.getByRole("button", { name: "Accept" }).count(), 0);
  });

  it("shows a red flag in the tooltip, and asks nothing", async () => {
    const output = { app: "Mail", window_title: "Inbox", width: 800, height: 600, total_elements: 900 };
    const input = JSON.stringify({ tool: "other", name: "computer_use", input: { action: "capture" }, output });
    sandbox.run(process.execPath, [BRAKE, "observe", "--session", "desktop"], { input });
    await window.clearNotifications();
    await window.statusItem.hover();
    await window.page
      .locator(".monaco-hover", { hasText: /Clicks and keys refused in Mail: Inbox: .*900 elements/ })
      .waitFor();
    await window.screenshot("red-flag");
    assert.deepEqual(sandbox.status().stops, []);
  });
});
