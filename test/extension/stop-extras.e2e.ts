import assert from "node:assert/strict";
import { Editor, hasEditor } from "../support/editor";
import { hasNtfy, Ntfy } from "../support/ntfy";
import { BRAKE, Sandbox } from "../support/sandbox";
import { contextOf, HookedSession, times } from "../support/scenario";
import { observe } from "../support/spending";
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

  it("takes a late answer from the inbox, resumes its session, and remembers the answer", async () => {
    sandbox.write(".bashrc", 'claude() { echo "$PWD $*" > ~/resumed; }\n');
    const session = new HookedSession(sandbox, "morning");
    await (
      await session.loop("make dist")
    ).reply;
    await session.send("SessionEnd");
    await window.statusItem.locator(".codicon-inbox").waitFor();
    await window.clearNotifications();
    await window.viewRow("Unanswered stop").click();
    await window.press("ended with no answer", "Answer…");
    await window.enter("Answer Claude Code", "Run configure first.");
    await window.notification("Give this answer to any agent").waitFor();
    await window.screenshot("late-answer");
    await window.press("That session has ended", "Resume in Terminal");
    await until("the agent's command", () =>
      sandbox.read("resumed").startsWith(`${sandbox.project} --resume morning `),
    );
    assert.match(contextOf(await session.prompt("Go on.")), /Run configure first\./);
    await session.send("SessionEnd");

    await window.press("Give this answer to any agent", "Remember");
    await window.press("Remembered", "Show Remedies…");
    await window.row("Run configure first.").locator("input, .monaco-checkbox").click();
    await window.screenshot("remedies");
    await window.page.getByRole("button", { name: "OK", exact: true }).click();
    await until("the remedy to go", () => sandbox.brake("remedies", "--json").stdout === "[]\n");
  });

  it("lets a job that the user has parked run again, and resets an action by its typed name", async () => {
    for (const name of ["deploy", "publish"]) sandbox.brake("record", name);
    observe(sandbox, "run", times(3, { tool: "shell", input: "backup", exitCode: 1, output: "error: no disk" }), {
      BRAKE_JOB: "nightly",
    });
    await window.press("nightly", "Stop Agent");
    await window.viewRow("Parked job").click();
    await window.notification("One run a day").waitFor();
    await window.screenshot("parked-job");
    await window.press("One run a day", "Continue");
    await until("the job to leave the inbox", () => sandbox.status().inbox.length === 0);

    await window.command("Agent Brake: Reset…");
    await window.row("publish").waitFor();
    await window.page.keyboard.type("publ");
    await window.row("deploy").waitFor({ state: "detached" });
    await window.page.keyboard.press("Enter");
    await until(
      "one action to be left",
      () =>
        sandbox
          .status()
          .actions.map(({ name }) => name)
          .join() === "deploy",
    );
    sandbox.brake("reset", "--all");
  });

  it("shows what alerts send before it sends any, and then their link", async function () {
    if (!hasNtfy) this.skip();
    const ntfy = await new Ntfy(sandbox).start();
    await window.clearNotifications();
    await window.command("Agent Brake: Set Up Phone Alerts…");
    await window.row("My Own ntfy Server").waitFor();
    await window.screenshot("alerts-where");
    await window.pick("My Own ntfy Server");
    await window.enter("Set Up Phone Alerts", ntfy.url);
    await window.page.getByText("The access token").first().waitFor();
    await window.page.keyboard.press("Enter");
    await window.page.getByText("Your prompts are not sent").waitFor();
    await window.screenshot("alerts-consent");
    await window.page.getByRole("button", { name: "Send a Test" }).click();
    const topic = await until("the setting", () => JSON.parse(sandbox.read(".agent-brake/config.json")).alerts.ntfy);
    await (await ntfy.subscribe(topic)).matching(/This is a test/);
    await window.page.frameLocator("iframe.webview").frameLocator("#active-frame").getByText(topic).waitFor();
    await window.screenshot("alerts-link");
    sandbox.brake("alerts", "off");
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
