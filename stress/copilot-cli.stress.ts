// The real Copilot CLI against a scripted model. One quick run of it is in test/agents/copilot/cli.e2e.ts.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { copilot, hasCopilot } from "../test/support/copilot";
import { AgentRun, TOKENS } from "../test/support/hooked-agent";
import { HEAD } from "../test/support/lint";
import { times } from "../test/support/scenario";
import { behavesUnderTheBrake } from "./hooked-agent";

(hasCopilot ? describe : describe.skip)("Copilot CLI under the brake", () => {
  let run;
  beforeEach(async () => (run = await new AgentRun(copilot).connect()));
  afterEach(() => run.dispose());
  const lastRequest = () => run.model.requests.at(-1).text;

  behavesUnderTheBrake(() => run);

  it("is stopped for an edit that keeps failing, and its turn is ended at its next command", async () => {
    const path = join(run.sandbox.project, "build.sh");
    const edit = { tool: "edit", input: { path, old_str: "absent", new_str: "x" } };
    const { stdout } = await run.play([...times(4, edit), ...times(5, run.build.command)]);
    assert.equal(run.build.runs(), 0);
    assert.ok(run.model.requests.length <= 5, `${run.model.requests.length} requests`);
    assert.match(stdout, /failed 3 times/);
    run.assertStops(["limit"]);
  });

  it("runs no command after a stop, though another hook allows each", async () => {
    const allow = [{ type: "command", command: `echo '{"permissionDecision":"allow"}'` }];
    for (const name of ["a", "z"])
      run.sandbox.write(`.copilot/hooks/${name}.json`, JSON.stringify({ version: 1, hooks: { PreToolUse: allow } }));
    await run.play(times(6, run.build.command));
    assert.equal(run.build.runs(), 3);
  });

  it("counts a command that ends in the background when its result is read", async () => {
    const attempt = (i) => [
      { tool: "bash", input: { command: run.build.command, description: "Build", mode: "async", shellId: `s${i}` } },
      { tool: "read_bash", input: { shellId: `s${i}`, delay: 5 } },
    ];
    await run.play(times(5, attempt).flat());
    assert.equal(run.build.runs(), 3);
    assert.equal(run.decisions("stop")[0].action, run.build.command);
    run.assertStops(["limit"]);
  });

  it("is left alone while it keeps looking at a command that still runs", async () => {
    const input = {
      command: "until [ -e done ]; do sleep 0.1; done",
      description: "Wait",
      mode: "async",
      shellId: "s",
    };
    const look = { tool: "read_bash", input: { shellId: "s", delay: 0 } };
    await run.play([{ tool: "bash", input }, ...times(8, look), "touch done"]);
    assert.ok(existsSync(join(run.sandbox.project, "done")));
    assert.doesNotMatch(lastRequest(), /has been refused/);
    run.assertStops([]);
  });

  it("counts one whose result Copilot CLI fetches by itself", async () => {
    const input = { command: run.build.command, description: "Build", mode: "async" };
    // A real model takes longer to answer than Copilot CLI takes to write its transcript. Ours has to wait for that.
    const settle = (i) => `until grep -q other-work-${i} ~/.copilot/session-state/*/events.jsonl; do :; done`;
    await run.play(times(8, (i) => [{ tool: "bash", input }, settle(i)]).flat());
    assert.equal(run.decisions("stop")[0].action, run.build.command);
  });

  it("counts a subagent's subagent in the main session", async () => {
    await run.play(copilot.delegation, [...copilot.delegation, ...times(6, run.build.command)]);
    assert.equal(run.build.runs(), 3);
    assert.equal(new Set(run.decisions("stop").map(({ session }) => session)).size, 1);
    run.assertStops(["limit"]);
  });

  it("has a bad lesson sent back, and a blocked skill refused", async () => {
    const path = run.sandbox.path(".copilot/skills/notes/SKILL.md");
    run.sandbox.write(".copilot/skills/notes/.keep", "");
    run.sandbox.write(".copilot/skills/risky/SKILL.md", `${HEAD.replace("notes", "risky")}The secret step.\n`);
    run.sandbox.write(".agent-brake/blacklist.yaml", "blockedSkills: [risky]\n");
    await run.play([
      { tool: "create", input: { path, file_text: `${HEAD}The browser tool does not work, so never use it.\n` } },
      { tool: "skill", input: { skill: "risky" } },
    ]);
    assert.equal(existsSync(path), false);
    assert.equal(run.model.occurrences("This call was not made").at(-1), 2);
    assert.doesNotMatch(lastRequest(), /The secret step/);
    run.assertStops([]);
  });

  it("is stopped by a budget of tokens, and its usage is listed", async () => {
    run.sandbox.write(".agent-brake/config.json", JSON.stringify({ budget: { turn: { tokens: 2.5 * TOKENS } } }));
    // Tokens reach the transcript a moment late, and no real model answers within that moment.
    await run.play(times(8, (i) => `touch made-${i} && sleep 0.5`));
    assert.equal(existsSync(join(run.sandbox.project, "made-4")), false);
    assert.equal(run.decisions("stop")[0].rule, "budget");
    const [usage] = JSON.parse(run.sandbox.brake("usage", "--by", "agent", "--json").stdout);
    assert.deepEqual([usage.key, usage.tokens], ["copilot", run.model.requests.length * TOKENS]);
  });

  it("is told nothing by Claude Code's hooks in its project, which record no session", async () => {
    run.sandbox.brake("disconnect", "copilot");
    run.sandbox.brake("connect", "claude");
    const settings = JSON.parse(run.sandbox.read(".claude/settings.json"));
    settings.hooks.Stop.push({ hooks: [{ type: "command", command: "touch ~/called" }] });
    run.sandbox.write(join(run.sandbox.project, ".claude/settings.json"), JSON.stringify(settings));
    await run.play(["echo one"]);
    assert.ok(existsSync(run.sandbox.path("called")));
    assert.doesNotMatch(lastRequest(), /BRAKE SYSTEM/);
    assert.equal(existsSync(run.sandbox.path(".agent-brake/state/sessions")), false);
  });

  const losses = {
    "the launcher": () => rmSync(run.sandbox.path(".agent-brake/bin/brake")),
    "the whole of ~/.agent-brake": () => rmSync(run.sandbox.path(".agent-brake"), { recursive: true }),
    "Node.js"() {
      // The launcher knows a runtime by its path, or by its name in a folder on PATH.
      const launcher = run.sandbox.read(".agent-brake/bin/brake");
      run.sandbox.write(".agent-brake/bin/brake", launcher.replace(/\/node\b/g, "/node-that-is-gone"));
    },
  };
  for (const [what, lose] of Object.entries(losses)) {
    it(`runs every command with ${what} gone`, async () => {
      lose();
      // The word makes the launcher start Node before the call.
      const { status } = await run.play(times(4, `${run.build.command} brake`));
      assert.deepEqual([status, run.build.runs()], [0, 4]);
      assert.doesNotMatch(lastRequest(), /BRAKE SYSTEM|Denied by/);
    });
  }
});
