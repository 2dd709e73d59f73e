import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { claudeModel, hasClaude, startClaude } from "../support/claude";
import { Editor, hasEditor } from "../support/editor";
import { hasHermes, hermesConfig, hermesModel, startHermes } from "../support/hermes";
import { Sandbox } from "../support/sandbox";
import { contextOf, failingBuild, HookedSession, times } from "../support/scenario";
import { until } from "../support/wait";

(hasEditor ? describe : describe.skip)("the brake in VS Code", () => {
  let sandbox, editor, window;
  let sessions = 0;
  const newSession = (cwd?) => new HookedSession(sandbox, `session-${++sessions}`, cwd);
  const background = () => window.statusItem.getAttribute("class");

  before(async () => {
    sandbox = new Sandbox();
    const ended = newSession();
    await (
      await ended.loop("cargo build")
    ).reply;
    await ended.send("SessionEnd");
    await (
      await newSession().loop("npm ci")
    ).reply;
    editor = await new Editor(sandbox).start();
    window = await editor.open();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await window.page.keyboard.press("Escape");
    sandbox.brake("reset", "--all");
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("shows at start a stop that opened while it was closed, and one that expired meanwhile", async () => {
    await window.waitForStatus("Brake: STOP");
    await window.notification(/is stopped: “npm ci”/).waitFor();
    await window.notification(/While you were away.*cargo build/).waitFor();
    await window.screenshot("away");
  });

  it("is Off in an empty home, changes no agent's files unasked, and connects one on a click", async () => {
    await sandbox.remove(".agent-brake");
    await window.waitForStatus("Brake: Off");
    assert.equal(existsSync(sandbox.path(".claude")), false);
    await window.statusItem.click();
    await window.pick("Claude Code");
    await window.waitForStatus("Brake: OK");
    assert.match(sandbox.read(".claude/settings.json"), /hook claude/);
  });

  (hasClaude ? it : it.skip)("holds the real Claude Code, asks the user, and brings the model the answer", async () => {
    const build = failingBuild(sandbox);
    const go = join(sandbox.dir, "go");
    // The wait lets the test see L1 before the third attempt; it stands in every attempt, so that they are identical.
    const script = `${sandbox.project}/build.sh`;
    sandbox.write(
      script,
      `[ "$(cat '${sandbox.dir}/runs' 2>/dev/null)" = xx ] && until [ -e '${go}' ]; do sleep 0.1; done\n${sandbox.read(script)}`,
    );
    const model = await claudeModel([...times(3, build.command), "echo padded"]);
    try {
      const claude = startClaude(sandbox, model);
      await window.waitForStatus("Brake: L1");
      assert.match(await background(), /warning-kind/);
      await window.statusItem.hover();
      await window.page
        .locator(".monaco-hover", { hasText: /L1.*sh build\.sh.*2 failures.*Claude Code in project/ })
        .waitFor();
      await window.screenshot("l1");
      sandbox.write(go, "");
      await window.waitForStatus("Brake: STOP");
      assert.match(await background(), /error-kind/);
      const told =
        /Claude Code in project \(“Make the build pass\.”\).*“sh build\.sh” failed 3 times with “error: cannot find module left-pad”/;
      await window.notification(told).waitFor();
      assert.deepEqual(await window.notification(told).locator(".monaco-button").allInnerTexts(), [
        "Answer…",
        "Continue",
        "Stop Agent",
      ]);
      await window.screenshot("stop");
      assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
      await window.press(told, "Answer…");
      await window.enter("Answer Claude Code", "Drop left-pad and use padStart.", "answer");
      await claude.done;
      assert.deepEqual(model.occurrences("Drop left-pad and use padStart."), [0, 0, 0, 1, 1]);
      await window.waitForStatus("Brake: OK");
    } finally {
      model.stop();
    }
  });

  (hasHermes ? it : it.skip)("holds the real Hermes, brings it the answer, and ends its turn", async () => {
    rmSync(join(sandbox.dir, "runs"), { force: true });
    const build = failingBuild(sandbox);
    const model = await hermesModel(times(10, build.command));
    try {
      sandbox.write(".hermes/config.yaml", hermesConfig(model));
      sandbox.brake("connect", "hermes");
      const hermes = startHermes(sandbox, model);
      const told = /Hermes in project \(“Make the build pass\.”\).*“sh build\.sh” failed 3 times/;
      await window.waitForStatus("Brake: STOP");
      await window.notification(told).waitFor();
      await window.screenshot("hermes");
      assert.deepEqual([build.runs(), model.occurrences("[Agent Brake L1]")], [3, [0, 0, 1]]);
      await window.press(told, "Answer…");
      await window.enter("Answer Hermes", "Try it with padStart.");
      await until("three more attempts", () => build.runs() === 6);
      await window.press(/Hermes in project/, "Stop Agent");
      assert.match((await hermes.done).stdout, /You stopped the agent/);
      assert.deepEqual(model.occurrences("Try it with padStart."), [0, 0, 0, 1, 1, 1]);
    } finally {
      model.stop();
    }
  });

  it("lets the agent go on at Continue, and ends its turn at Stop Agent", async () => {
    const first = await newSession().loop("make one");
    await window.press("make one", "Continue");
    assert.match(contextOf(await first.reply), /chose to let you continue/);
    const second = await newSession().loop("make two");
    await window.press("make two", "Stop Agent");
    assert.equal((await second.reply).continue, false);
  });

  it("keeps a dismissed stop reachable from the status bar", async () => {
    const { reply } = await newSession().loop("make docs");
    await window.notification("make docs").waitFor();
    await window.clearNotifications();
    await window.statusItem.click();
    await window.row("STOP").waitFor();
    await window.screenshot("actions");
    await window.pick("STOP");
    await window.pick("Answer…");
    await window.enter("Answer Claude Code", "Skip the docs.");
    assert.match(contextOf(await reply), /Skip the docs\./);
  });

  it("does no harm at a stale button", async () => {
    const session = newSession();
    const { reply } = await session.loop("make stale");
    await window.notification("make stale").waitFor();
    sandbox.brake("continue", sandbox.status().stops[0].id);
    await reply;
    await window.press("make stale", "Stop Agent");
    await window.notification("already closed").waitFor();
    assert.equal(await session.before("ls"), undefined);
  });

  it("shows an agent's text as text", async () => {
    await newSession().loop("make $(zap) **bold**", "error: [click](command:workbench.action.closeWindow) <b>now</b>");
    await window.notification("workbench.action.closeWindow").waitFor();
    assert.equal(
      await window.notification("workbench.action.closeWindow").locator(".notification-list-item-message a").count(),
      0,
    );
    await window.statusItem.hover();
    const hover = window.page.locator(".monaco-hover", { hasText: "$(zap) **bold**" });
    await hover.waitFor();
    assert.equal(await hover.locator("a[data-href], b").count(), 0);
  });

  it("shows named actions through every level, a user's own counter among them, and resets those picked", async () => {
    sandbox.write(".hermes/state/brake/publish", "2\n");
    await window.waitForStatus("Brake: L1 publish");
    times(2, () => sandbox.brake("record", "部署"));
    for (const level of [2, 3, 4]) {
      sandbox.brake("record", "部署");
      await window.waitForStatus("Brake: STOP");
      await window.command("Agent Brake: Answer Stop…");
      await window.enter("Answer the agent", "Once more.");
      await window.waitForStatus(`Brake: L${level} 部署`);
    }
    sandbox.brake("record", "kept");
    await until("all three to be listed", () => sandbox.status().actions.length === 3);
    await window.command("Agent Brake: Reset…");
    for (const name of ["部署", "publish"]) await window.row(name).locator("input, .monaco-checkbox").click();
    await window.screenshot("reset");
    await window.page.getByRole("button", { name: "OK", exact: true }).click();
    await window.waitForStatus("Brake: OK");
    await until(
      "only the third to be left",
      () =>
        sandbox
          .status()
          .actions.map(({ name }) => name)
          .join() === "kept",
    );
    await window.command("Agent Brake: Reset All");
    await until("none to be left", () => sandbox.status().actions.length === 0);
  });

  it("keeps a count that is a day old, without its colour", async () => {
    const counter = sandbox.write(".hermes/state/brake/old", "2");
    await window.waitForStatus("Brake: L1 old");
    utimesSync(counter, 1e9, 1e9);
    await window.waitForStatus("Brake: OK");
    assert.equal(sandbox.status().actions[0].count, 2);
  });

  it("pauses and resumes", async () => {
    await window.command("Agent Brake: Pause");
    await window.pick("All sessions");
    await window.waitForStatus("Brake: Paused");
    await window.command("Agent Brake: Resume");
    await window.waitForStatus("Brake: OK");
  });

  it("says when a hook has failed, and runs the doctor on a click", async () => {
    sandbox.brake("hook", "claude");
    await window.waitForStatus("Brake: Error");
    await window.statusItem.click();
    await window.page.locator(".output-view", { hasText: "No problems found" }).waitFor();
    await window.screenshot("doctor");
    await window.waitForStatus("Brake: OK");
    await sandbox.remove(".agent-brake/state");
    await window.command("Agent Brake: Show Log");
    await window.page.locator(".output-view", { hasText: /fault\W+hook.claude/ }).waitFor();
  });

  it("opens the settings file, with errors and completion from its schema", async () => {
    sandbox.write(".agent-brake/config.json", '// mine\n{\n  "limit": "three",\n\n}\n');
    await window.notification(/line 3: "limit" must be/).waitFor();
    await window.command("Agent Brake: Open Settings File");
    await window.page.locator(".squiggly-warning").first().waitFor();
    await window.page.locator(".editor-instance .view-line").nth(3).click();
    await window.page.keyboard.press("Control+Space");
    await window.page.locator(".suggest-widget", { hasText: "exhausted" }).waitFor();
    await window.screenshot("settings");
    assert.equal(await window.page.locator(".squiggly-error").count(), 0);
    sandbox.write(".agent-brake/config.json", "{}");
  });

  it("runs the demo from the palette", async () => {
    await window.command("View: Close All Editors");
    await window.command("Agent Brake: Run Demo");
    await window.notification("Demo agent").waitFor();
    await window.screenshot("demo");
    await window.press("Demo agent", "Answer…");
    await window.enter("Answer Demo agent", "Use padStart.");
    await window.page.locator(".xterm-rows", { hasText: /Use.padStart\..*007/ }).waitFor();
    await window.waitForStatus("Brake: OK");
  });

  it("shows a level and notifies in the agent's own window, but STOP in all", async () => {
    const folder = join(sandbox.dir, "second");
    mkdirSync(folder);
    const second = await editor.open(folder);
    await until(
      "both windows to attend",
      () => readdirSync(sandbox.path(".agent-brake/state/attendants")).length === 2,
    );
    const session = newSession(join(folder, "sub"));
    await session.fail("make there");
    await session.fail("make there");
    await second.waitForStatus("Brake: L1");
    await window.waitForStatus("Brake: OK");
    const reply = session.fail("make there");
    await second.notification("make there").waitFor();
    await window.waitForStatus("Brake: STOP");
    const [{ id }] = sandbox.status().stops;
    // A headless window always has the focus, so the first window's turn comes when the stop is 15 s old.
    await window.notification("make there").waitFor();
    const [opened] = sandbox
      .brake("log", "--json")
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((line) => line.id === id);
    assert.ok(Date.now() - opened.at >= 15_000);
    assert.equal(await second.notification("make there").count(), 1);
    await window.press("make there", "Continue");
    await reply;
    await second.page.close();
  });
});
