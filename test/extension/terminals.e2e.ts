import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor, hasEditor } from "../support/editor";
import { BRAKE, Sandbox } from "../support/sandbox";
import { HookedSession } from "../support/scenario";
import { TerminalAgent } from "../support/terminal-agent";
import { until } from "../support/wait";

(hasEditor ? describe : describe.skip)("agent terminals", () => {
  let sandbox, editor, window, agent;
  // VS Code can lose the output of a command that ends at once.
  const FAIL = "sh build.sh";
  const count = () => sandbox.status().actions[0]?.count ?? 0;
  const failTimes = async (run, times, command = FAIL) => {
    for (let i = 0; i < times; i++) {
      const before = count();
      await run(command);
      await until("the failure to be counted", () => count() > before);
    }
  };

  before(async () => {
    sandbox = new Sandbox();
    sandbox.write(
      join(sandbox.project, "build.sh"),
      'sleep 0.5; date >> build.log; echo "error: cannot find module left-pad"; sleep 0.2; exit 3',
    );
    sandbox.write("bin/claude", "#!/bin/sh\nexit 1\n", 0o755);
    agent = new TerminalAgent(sandbox);
    editor = await new Editor(sandbox).start({ extensions: [await agent.package()] });
    window = await editor.open();
    await window.waitForStatus("Brake: Off");
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await agent.closeAll();
    sandbox.brake("reset", "--all");
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("stops a hidden, unnamed one, says that it was not held, shows it, and puts the answer on the clipboard", async () => {
    const run = await agent.open({ hideFromUser: true, env: { COPILOT_AGENT: "1" } });
    await failTimes(run, 3);
    const told = /Copilot in project is looping: “sh build\.sh” failed 3 times.*left-pad.*cannot be held/;
    await window.press(told, "Show Terminal");
    await window.page.locator(".xterm-rows", { hasText: "left-pad" }).waitFor();
    await window.notification(told).waitFor();
    await window.screenshot("terminal");
    await window.press(told, "Answer…");
    await window.enter("Answer Copilot", "touch typed-into-the-shell");
    await window.notification("on the clipboard").waitFor();
    assert.equal(await window.page.evaluate(() => navigator.clipboard.readText()), "touch typed-into-the-shell");
    await run("true");
    assert.equal(existsSync(join(sandbox.project, "typed-into-the-shell")), false);
    await window.waitForStatus("Brake: OK");
  });

  it("knows Copilot's from before VS Code 1.121, and closes its stop when the agent moves on", async () => {
    const env = { GIT_PAGER: "cat", GIT_MERGE_AUTOEDIT: "no", GIT_EDITOR: ":" };
    const run = await agent.open({ hideFromUser: true, env });
    await run("ls");
    await failTimes(run, 3);
    await run("ls");
    await failTimes(run, 1);
    assert.deepEqual(
      sandbox.status().stops.map((stop) => stop.agent),
      ["copilot"],
    );
    await run("git --version");
    await window.waitForStatus("Brake: OK");
  });

  it("recognises one by its name, and interrupts its command", async () => {
    const run = await agent.open({ name: "Cline" });
    await failTimes(run, 3);
    await run("sh -c 'trap \"touch ~/interrupted; exit\" INT; touch ~/waiting; sleep 600'", { wait: false });
    await until("the command to run", () => existsSync(sandbox.path("waiting")));
    await window.press("Cline in project", "Interrupt");
    await until("the interrupt", () => existsSync(sandbox.path("interrupted")));
  });

  it("never counts the user's own, until they ask for that", async () => {
    const run = await agent.open({ name: "mine" });
    await run(FAIL);
    await window.command("Agent Brake: Watch This Terminal");
    await window.waitForStatus("Brake: OK");
    await run("sh build.sh again");
    await until("the watched failure", () => sandbox.status().actions.some(({ name }) => name === "sh build.sh again"));
    assert.deepEqual(
      sandbox.status().actions.map((action) => action.count),
      [1],
    );
  });

  it("takes a change to a workspace file for an edit, and stops a quick command whose output is lost", async () => {
    const run = await agent.open({ env: { ROO_ACTIVE: "true" } });
    for (let i = 0; i < 3; i++) {
      sandbox.write(join(sandbox.project, "app.js"), `// attempt ${i}`);
      // Part of the scenario: an agent's model takes longer than this between an edit and a run.
      await sleep(200);
      await failTimes(run, 1);
    }
    assert.deepEqual([count(), sandbox.status().stops], [3, []]);
    sandbox.brake("reset", "--all");
    for (const command of ["cat nope.txt", "sh -c 'exit 7'"]) {
      await failTimes(run, 3, command);
      await until("the stop", () => sandbox.status().stops.length === 1);
      sandbox.brake("reset", "--all");
    }
  });

  it("offers once to connect an agent that starts without the brake, and does not count it", async () => {
    const run = await agent.open({ name: "Cline" });
    await run("~/bin/claude");
    await window.notification("Claude Code is running without the brake").waitFor();
    await window.clearNotifications();
    await run("~/bin/claude");
    await failTimes(run, 1);
    assert.deepEqual(
      sandbox.status().actions.map(({ name }) => name),
      [FAIL],
    );
    assert.equal(await window.notification("without the brake").count(), 0);
  });

  it("shows the terminal that a hooked agent runs in", async () => {
    const payload = (i) =>
      sandbox.write(
        `payload-${i}`,
        new HookedSession(sandbox).payload("PostToolBatch", HookedSession.step("make", "Exit code 2\nerror")),
      );
    const hooks = [1, 2, 3].map((i) => `'${process.execPath}' '${BRAKE}' hook claude < '${payload(i)}'`);
    sandbox.write("agent.sh", `export CLAUDE_PID=$$\necho the hooked agent\n${hooks.join("\n")}`);
    await (
      await agent.open({ name: "with the agent" })
    )("sh ~/agent.sh", { wait: false });
    await agent.open({ name: "another" });
    await window.press("Claude Code in project", "Show Terminal");
    await window.page.locator(".xterm-rows:visible", { hasText: /the.hooked.agent/ }).waitFor();
  });

  it("adds the instructions to Copilot's file once, keeps the user's text, and puts brake on PATH", async () => {
    const file = sandbox.write(join(sandbox.project, ".github/copilot-instructions.md"), "Use tabs.\n");
    await window.command("Agent Brake: Add Instructions to Copilot");
    await until("the instructions", () => sandbox.read(file).includes("Hard rules"));
    await window.command("Agent Brake: Edit Self-Regulation Instructions");
    await window.page.getByRole("tab", { name: "self-regulation.md" }).waitFor();
    sandbox.write(".agent-brake/self-regulation.md", "Wear a helmet.");
    await window.command("Agent Brake: Add Instructions to Copilot");
    await until("the new instructions", () =>
      /^Use tabs\.\n\n<!--.*\nWear a helmet\.\n<!--.*\n$/.test(sandbox.read(file)),
    );
    await (
      await agent.open({ name: "mine" })
    )("brake record from-a-terminal");
    assert.equal(sandbox.status().actions[0].name, "from-a-terminal");
    await window.command("Agent Brake: Disconnect All");
    await until("the instructions to go", () => sandbox.read(file) === "Use tabs.\n");
  });
});
