import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { processesOf } from "../support/processes";
import { BRAKE, Sandbox } from "../support/sandbox";
import { HookedSession } from "../support/scenario";
import { configure } from "../support/spending";
import { until } from "../support/wait";

/** Shell functions that play Claude Code's side of the hooks, for the session in `$session`. */
const AGENT = String.raw`
session=one
send() { printf '{"session_id":"%s","cwd":"%s","hook_event_name":"%s"%s}' "$session" "$PWD" "$1" "$2" | ~/.agent-brake/bin/brake hook claude; }
prompt() { send UserPromptSubmit ',"prompt":"Build it"' >/dev/null; }
call() { n=$((n+1)); echo "$1" >>calls; send PostToolBatch ",\"tool_calls\":[{\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"$1\"},\"tool_use_id\":\"c$n\",\"tool_response\":\"$2\"}]" >>replies; }
pass() { call "make part$n" "built $n"; }
fail() { call make 'Exit code 2\nerror: no rule to make target'; }
`;

describe("brake run", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  const start = (script, flags = [], options = {}) =>
    sandbox.start(process.execPath, [BRAKE, "run", ...flags, "--", "sh", "-c", AGENT + script], options);
  const run = (...args) => start(...args).done;
  const inProject = (file) => join(sandbox.project, file);
  const calls = () => sandbox.read(inProject("calls")).trim().split("\n").length;
  const ready = () => until("the agent", () => existsSync(inProject("ready")));
  const commit = (settings) => sandbox.write(inProject(".agent-brake/config.json"), settings);

  it("passes input, output and the exit code through, and leaves every agent's settings as they were", async () => {
    const settings = '// mine\n{ "theme": "dark" }';
    sandbox.write(".gemini/settings.json", settings);
    const { status, stdout, stderr } = await run("pass; cat; echo oops >&2; exit 7", [], { input: "a\0b" });
    assert.deepEqual([status, stdout], [7, "a\0b"]);
    assert.match(stderr, /^oops\nbrake: 1 call, 0 tokens, \$0\.00, \d+ s\n$/);
    assert.deepEqual(readdirSync(sandbox.home).sort(), [".agent-brake", ".gemini"]);
    assert.equal(sandbox.read(".gemini/settings.json"), settings);
    assert.equal(sandbox.brake("stopped").status, 0);
  });

  it("says that a plan's limit could not be measured, ends at one that is reached, or waits for its reset", async () => {
    sandbox.write(".agent-brake/config.json", '{ "holdMinutes": 0.01, "budget": { "plan": { "fiveHour": 80 } } }');
    assert.match((await run("pass")).stderr, /plan limit could not be measured/);
    const figures = (seconds) =>
      String.raw`send Status ",\"rate_limits\":{\"five_hour\":{\"used_percentage\":85,\"resets_at\":$(($(date +%s)+${seconds}))}}"`;
    const waited = await run(`${figures(5)}; pass; echo on`, ["--wait"]);
    assert.deepEqual([waited.status, waited.stdout], [0, "on\n"]);
    assert.match(waited.stderr, /85% used/);
    assert.equal((await run(`${figures(3600)}; pass; echo on`)).status, 2);
  });

  it("ends a loop before the script goes on, with all that it started, and tells GitHub", async () => {
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: sandbox.path("summary.md") };
    const stubborn = `(setsid sh -c 'trap "" TERM; sleep 600' &) >/dev/null 2>&1`;
    const { status, stdout, stderr } = await run(`${stubborn}; fail; fail; fail; echo pushed`, [], { env });
    assert.deepEqual([status, stdout, processesOf(sandbox)], [2, "", []]);
    assert.match(stderr, /^::error title=Agent Brake::.*no rule to make target.*\nbrake: 3 calls/m);
    assert.match(sandbox.read("summary.md"), /no rule to make target[^]*\| 3 calls \| 0 tokens \|/);
    assert.equal(sandbox.brake("stopped").status, 2);
  });

  for (const [what, script, flags] of [
    ["a loop", "fail; fail; fail", []],
    ["the clock", "sleep 600", ["--budget", "minutes=0.01"]],
  ])
    it(`sends one alert at a stop by ${what}, and waits for onStop`, async () => {
      let requests = 0;
      const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
      await once(server.unref(), "listening");
      const alerts = { webhook: `http://127.0.0.1:${server.address().port}` };
      configure(sandbox, { alerts, onStop: ["sh", "-c", "sleep 1; cat >>told"] });
      assert.equal((await run(script, flags)).status, 2);
      assert.match(sandbox.read("told"), /was stopped/);
      await until("the couriers to end", () => processesOf(sandbox).length === 0);
      server.close();
      assert.deepEqual([requests, sandbox.read("told").trim().split("\n").length], [1, 1]);
    });

  it("holds all its sessions to one budget, those of a run inside it too", async () => {
    sandbox.write(inProject("inner.sh"), `${AGENT} session=inner; pass`);
    const inner = "~/.agent-brake/bin/brake run -- sh inner.sh";
    const { status, stderr } = await run(`pass; ${inner}; session=two; pass; pass; pass`, ["--budget", "calls=3.5"]);
    assert.deepEqual([status, calls()], [2, 4]);
    assert.match(stderr, /the run's budget is used up \(4 of 3.5 calls\)/);
  });

  for (const [who, script] of [
    ["an agent that hangs", "prompt; sleep 600"],
    ["a command that never calls a hook", "sleep 600"],
  ])
    it(`ends ${who} by the clock`, async () => {
      const { status, stderr } = await run(script, ["--budget", "minutes=0.02"]);
      assert.deepEqual([status, processesOf(sandbox)], [2, []]);
      assert.match(stderr, /the run's budget is used up \(.* of 0.02 minutes\)/);
      assert.equal(sandbox.brake("stopped").status, 2);
    });

  it("never passes blind, and brake stopped then answers for no earlier run", async () => {
    await new HookedSession(sandbox).pass();
    const { status, stderr } = await run("true");
    assert.equal(status, 1);
    assert.match(stderr, /No agent was heard from/);
    const stopped = sandbox.brake("stopped");
    assert.deepEqual([stopped.status, stopped.stderr], [1, "brake: the latest brake run heard from no agent\n"]);
  });

  it("with --wait, grants a budget again at Continue, and ends the agent at Stop Agent", async () => {
    const running = start("pass; pass; pass; pass; pass", ["--wait", "--job", "nightly", "--budget", "calls=2"]);
    const stop = (nth) => until("a stop", () => [...running.stderr.matchAll(/brake continue (\w+)/g)][nth][1]);
    sandbox.brake("continue", await stop(0));
    sandbox.brake("stop", await stop(1));
    assert.deepEqual([(await running.done).status, calls()], [2, 4]);
    assert.equal(sandbox.brake("stopped", "--job", "nightly").status, 2);
  });

  it("with --wait, gives up after holdMinutes", async () => {
    sandbox.write(".agent-brake/config.json", '{ "holdMinutes": 0.005 }');
    assert.deepEqual([(await run("fail; fail; fail; fail", ["--wait"])).status, calls()], [2, 3]);
  });

  it("passes a signal on once, even if it was sent to the whole group", async () => {
    const running = start(
      "pass; trap 'echo INT; go=' INT; go=1; : >ready; while [ $go ]; do sleep 0.1; done; sleep 0.3",
    );
    await ready();
    running.kill("SIGINT");
    const { status, stdout } = await running.done;
    assert.deepEqual([status, stdout], [0, "INT\n"]);
  });

  it("is cleared up after being killed outright, and meanwhile leaves the agent's other sessions alone", async () => {
    const running = start("pass; : >ready; sleep 600");
    await ready();
    assert.ok(existsSync(sandbox.path(".gemini/settings.json")));
    const input = JSON.stringify({ session_id: "other", hook_event_name: "BeforeAgent", prompt: "Hello" });
    assert.equal(sandbox.call(["hook", "gemini"], { input }).stdout, "");
    // Another run that ends meanwhile must not take the hooks away.
    await run("session=two; pass");
    assert.ok(existsSync(sandbox.path(".gemini/settings.json")));
    running.kill();
    await until("every process to end", () => processesOf(sandbox).length === 0);
    assert.deepEqual(readdirSync(sandbox.home), [".agent-brake"]);
  });

  it("applies what a project only tightens, even once its file is gone, and names the rest", async () => {
    commit('{ "budget": { "session": { "calls": 2 } }, "ignore": ["make*"], "cycle": 50 }');
    const { status, stderr } = await run("pass; rm -r .agent-brake; pass; pass");
    assert.deepEqual([status, calls()], [2, 2]);
    assert.match(stderr, /left out until you accept.*\n.*“cycle” goes from 3 to 50.\n.*“make\*” are never counted/);
  });

  it("applies a project's lower limit, and not its exception", async () => {
    commit('{ "limit": 2, "ignore": ["make*"] }');
    assert.deepEqual([(await run("fail; fail; fail")).status, calls()], [2, 2]);
  });

  it("enforces a project's minutes by the clock", async () => {
    commit('{ "budget": { "turn": { "minutes": 0.01 } } }');
    assert.match((await run("prompt; sleep 600")).stderr, /the turn's budget of the project .* is used up/);
  });

  it("names what is left out of a project that the agent moves to, and ends at a budget that it cannot read", async () => {
    sandbox.write(inProject("app/.agent-brake/config.json"), '{ "ignore": ["make*"], "subagentDepth": 2 }');
    const { stderr } = await run("cd app; pass");
    assert.match(stderr, /app are left out until you accept.*\n.*“make\*” are never counted.*\nbrake: 1 call/);
    sandbox.write(inProject("app/.agent-brake/config.json"), '{ "budgets": { "turn": { "calls": 3 } } }');
    const refused = await run("cd app; pass; sleep 600");
    assert.deepEqual([refused.status, /may lack a budget/.test(refused.stderr)], [1, true]);
    await run("pass");
    commit('{ "budget": { "turn": { "calls": "many" } } }');
    assert.deepEqual([(await run("pass")).status, sandbox.brake("stopped").status], [1, 1]);
  });

  it("gives no flags to a script that only has an agent's name", async () => {
    const script = sandbox.write(inProject("codex"), '#!/bin/sh\necho "$1"\n', 0o755);
    const { stdout } = await sandbox.start(process.execPath, [BRAKE, "run", "--", script, "Fix it"]).done;
    assert.equal(stdout, "Fix it\n");
  });

  it("starts nothing that it could not brake", async () => {
    for (const [settings, cause] of [
      ['{ "budget": { "turn": { "calls": "many" } } }', /config.json:1: .*may lack a budget/],
      [" ".repeat(1_000_001), /larger than 1 MB/],
    ]) {
      commit(settings);
      const { status, stdout, stderr } = await run("echo started");
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, cause);
    }
    await sandbox.remove(inProject(".agent-brake"));
    const missing = await sandbox.startBrake("run", "--", "no-such-agent").done;
    assert.deepEqual(
      [missing.status, missing.stderr],
      [1, "brake: cannot start no-such-agent: there is no such program\n"],
    );
    for (const budget of ["calls", "calls=0", "calls=", "euros=5", "dollars=$5"])
      assert.equal(sandbox.brake("run", "--budget", budget, "--", "true").status, 64, budget);
  });
});
