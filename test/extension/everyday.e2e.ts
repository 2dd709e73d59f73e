import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { contextOf, HookedSession, times } from "../support/scenario";
import { until } from "../support/wait";

(hasEditor ? describe : describe.skip)("everyday use in VS Code", () => {
  let sandbox, editor, window, page;
  let sessions = [];
  before(async () => {
    sandbox = new Sandbox();
    editor = await new Editor(sandbox).start({ settings: { "terminal.integrated.enablePersistentSessions": true } });
    window = await editor.open();
    ({ page } = window);
    await window.waitForStatus("Brake: Off");
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    sandbox.brake("resume");
    sandbox.brake("reset", "--all");
    for (const session of sessions) await session.send("SessionEnd");
    sessions = [];
    configure({});
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  const configure = (settings) => sandbox.write(".agent-brake/config.json", JSON.stringify(settings));
  const newSession = (id) => sessions[sessions.push(new HookedSession(sandbox, id)) - 1];
  const openStop = () => until("a stop", () => sandbox.status().stops[0]);
  const showAgents = () => window.command("Agent Brake: Focus on Agents View");
  const webview = () => page.frameLocator("iframe.webview").frameLocator("#active-frame");

  async function offered(text) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(`>Agent Brake ${text}`);
    await window.row(text.split(" ").at(-1)).waitFor();
    const titles = await page.locator(".quick-input-list .label-name").allInnerTexts();
    await page.keyboard.press("Escape");
    return titles.filter((title) => /Watch.* This Terminal/.test(title));
  }

  it("keeps an agent held, and a terminal watched, through a reload", async () => {
    await window.command("Terminal: Create New Terminal");
    await page.locator(".terminal-command-decoration").first().waitFor({ state: "attached" });
    // VS Code keeps no terminal through a reload that nobody has typed in.
    await page.locator(".xterm-helper-textarea").first().focus();
    await page.keyboard.type("touch ~/typed\n");
    await until("the typed command", () => existsSync(sandbox.path("typed")));
    assert.deepEqual(await offered("Watch This Terminal"), ["Agent Brake: Watch This Terminal"]);
    await window.command("Agent Brake: Watch This Terminal");
    await window.notification("now counts the failures in the terminal").waitFor();
    const { reply } = await newSession("reloaded").loop("make held");
    await window.notification("make held").waitFor();

    await Promise.all([page.waitForEvent("load"), window.command("Developer: Reload Window")]);
    await window.press("make held", "Answer…");
    await page.locator(".quick-input-title", { hasText: "Answer Claude Code" }).waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".quick-input-message", { hasText: "Type an answer" }).waitFor();
    await window.enter("Answer Claude Code", "Use ninja.");
    assert.match(contextOf(await reply), /Use ninja\./);
    await window.command("Agent Brake: Stop Watching This Terminal");
    await window.notification("no longer watches").waitFor();
    await window.command("Terminal: Kill All Terminals");
  });

  it("tells sessions apart, marks a named action, and resets that alone", async () => {
    await showAgents();
    const [held, other] = [newSession("held"), newSession("other")];
    await held.prompt("Fix the build");
    await other.prompt("Write the docs");
    sandbox.brake("record", "make");
    await held.loop("make");
    const { id } = await openStop();
    await window.viewRow(/^“Fix the build”.*STOP.*Claude Code in project/).waitFor();
    await window.viewRow(/^“Write the docs”/).waitFor();
    await window.screenshot("several-sessions");
    const isReset = () => sandbox.status().actions.every(({ session }) => session);
    await window.pressInRow(/^make.*named/, "Reset", isReset);
    assert.equal(sandbox.status().stops[0]?.id, id);
  });

  it("says that a turn has ended when Continue comes too late, and then explains the raised limit", async () => {
    configure({ holdMinutes: 0 });
    await showAgents();
    const session = newSession("late");
    await (
      await session.loop("make late")
    ).reply;
    await window.press("make late", "Continue");
    await window.notification("turn had ended. Send it a message").waitFor();
    await window.viewRow(/Claude Code in project.*idle/).waitFor();
    for (let i = 0; i < 6; i++) await session.fail("make late");
    await window.waitForStatus("Brake: STOP");
    await window.command("Agent Brake: Explain Stop");
    await page.locator(".view-line", { hasText: /6\..*make.late/ }).waitFor();
    assert.match(sandbox.brake("explain", (await openStop()).id).stdout, /fails the same way 6 times/);
  });

  it("shows a stopped named action as blocked, and an ignored one not at all", async () => {
    await showAgents();
    const record = (name) => times(3, () => sandbox.brake("record", name));
    record("deploy");
    await window.press("deploy", "Stop Agent");
    await window.waitForStatus("L2 deploy (blocked)");
    await window.viewRow(/deploy.*BLOCKED/).waitFor();
    await window.statusItem.hover();
    const hover = page.locator(".monaco-hover", { hasText: "BLOCKED" });
    assert.doesNotMatch(await hover.innerText(), /tokens unknown/);
    sandbox.brake("reset", "deploy");

    record("publish");
    await window.waitForStatus("Brake: STOP");
    await window.command("Agent Brake: Never Stop for This…");
    await window.enter("Never Stop for This", "deploy*");
    await page.locator(".quick-input-message", { hasText: "does not cover “publish”" }).waitFor();
    await window.enter("Never Stop for This", "pub*");
    await until("the stop to close", () => sandbox.status().stops.length === 0);
    record("publish");
    assert.deepEqual(sandbox.status().actions, []);
  });

  it("says what a pause does", async () => {
    await window.command("Agent Brake: Pause");
    await window.notification("clears the sessions' counts and lets held agents go on").waitFor();
  });

  it("asks for an empty answer to be typed, and takes a double click as one", async () => {
    const { reply } = await newSession("clicked").loop("make twice");
    await window.waitForStatus("Brake: STOP");
    await window.clearNotifications();
    await window.command("Agent Brake: Show Timeline");
    await webview().getByRole("button", { name: "Answer", exact: true }).click();
    await webview().locator("#note", { hasText: "Type an answer first." }).waitFor();
    await webview().getByRole("button", { name: "Continue" }).dblclick();
    assert.match(contextOf(await reply), /let you continue/);
    await window.waitForStatus("Brake: OK");
    assert.equal(await window.notification("already").count(), 0);
  });

  it("lists every past stop, with whole words in a narrow window", async () => {
    for (let i = 0; i < 9; i++) sandbox.brake("record", `sign-in-${i}`, "--kind", "auth");
    sandbox.brake("reset", "--all");
    await window.command("Agent Brake: Show History");
    await page.setViewportSize({ width: 810, height: 900 });
    const rows = webview().getByRole("table", { name: "Latest stops" }).locator("tbody tr");
    await rows.nth(7).waitFor();
    assert.equal(await rows.count(), 8);
    await window.clearNotifications();
    await webview()
      .getByRole("button", { name: /^Show all \d+ stops/ })
      .click();
    await rows.nth(8).waitFor();
    await window.screenshot("history-narrow");
    const link = await rows.first().getByRole("button").boundingBox();
    assert.ok(link.height < 25, `a short name takes ${link.height} px of height`);
  });
});
