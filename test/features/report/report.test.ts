import assert from "node:assert/strict";
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { notePresence } from "../../../src/features/report/away";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";
import { MeteredSession, observe, passing } from "../../support/spending";
import { failure, success, writeTranscript } from "../../support/transcripts";

const HOUR = 3_600_000;

describe("brake report", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const report = (...flags) => JSON.parse(sandbox.brake("report", "--json", ...flags).stdout);
  const outcomes = () => Object.fromEntries(report().sessions.map(({ session, outcome }) => [session, outcome]));

  /** A run that no hook saw. Each step is a command with its error, if it had one, and costs a dollar. */
  function ran(id, project, steps, { said = "All done.", at = Date.now() - HOUR } = {}) {
    const session = new MeteredSession(sandbox, id, sandbox.path(project));
    session.write({ type: "user", message: { content: `Work on ${id}.` } }, { at });
    for (const [index, [command, error]] of steps.entries()) {
      const use = { type: "tool_use", id: `${id}-${index}`, name: "Bash", input: { command } };
      const content = error ? `Exit code 1\n${error}` : `${command} is done`;
      session.respond({ input: 1e6, content: [use], at: at + index * 1000 });
      const result = { type: "tool_result", tool_use_id: use.id, content, is_error: Boolean(error) };
      session.write({ type: "user", message: { content: [result] } }, { at: at + index * 1000 + 1 });
    }
    const message = { id: `${id}-end`, stop_reason: "end_turn", content: [{ type: "text", text: said }] };
    if (said) session.write({ type: "assistant", message }, { at: at + steps.length * 1000 });
    return session;
  }

  it("tells of a quiet night from the agents' own records, and writes nothing", () => {
    ran("docs", "shop", [["make docs"], ["make html"]], { said: "The manual is built." });
    ran("old", "shop", [["make"]], { at: Date.now() - 72 * HOUR });
    const { stdout } = sandbox.brake("report");
    assert.match(stdout, /^Since \w+ \d+, 18:00: 1 run, 2 calls, 2M tokens, \$2\.00\. Nothing waits for you\.\n/);
    assert.match(
      stdout,
      /~\/shop: 1 run.*\n.*Claude Code finished\. 2 calls, \$2\.00\. “Work on docs\.”\n.*manual is built/,
    );
    assert.equal(report("--since", "4d").sessions.length, 2);
    assert.deepEqual(readdirSync(sandbox.home), [".claude"]);
    assert.equal(sandbox.brake("report", "--since", "lately").status, 64);
  });

  it("makes one row of an error across runs and projects, with its cost", () => {
    const missing = (project) => ["npm run build", `Error: Cannot find module '${sandbox.path(project)}/left-pad.js'`];
    ran("one", "shop", [missing("shop"), ["ls"], missing("shop")]);
    ran("two", "blog", [missing("blog"), ["make", "error: no linker"]]);
    const [first, second] = report().errors;
    assert.deepEqual([first.count, first.dollars, second.count], [3, 3, 1]);
    assert.deepEqual(first.projects, [sandbox.path("blog"), sandbox.path("shop")]);
    assert.match(
      sandbox.brake("report").stdout,
      /Cannot find module.*: 3 failed calls in 2 runs, about \$3\.00 \(blog, shop\)/,
    );
  });

  it("keeps refusals on two ports apart, and joins the shells' words for one missing program", () => {
    const postgres = ["psql", 'psql: error: connection to server at "localhost", port 5432 failed: Connection refused'];
    const redis = ["redis-cli ping", "Could not connect to Redis at 127.0.0.1:6379: Connection refused"];
    const node = ["node db.js", "03:14:15 db.js:42 Error: connect ECONNREFUSED 127.0.0.1:5432"];
    const pnpm = ["bash: pnpm: command not found", "sh: 1: pnpm: not found", "zsh: command not found: pnpm"];
    ran("one", "shop", [postgres, redis, node, ...pnpm.map((error) => ["pnpm i", error])]);
    assert.deepEqual(
      report().errors.map(({ error, count }) => [/5432|6379|pnpm/.exec(error)[0], count]),
      [
        ["pnpm", 3],
        ["5432", 2],
        ["6379", 1],
      ],
    );
  });

  it("tells of a run that ended on an error of its model, even before its first call", () => {
    const content = [{ type: "text", text: "Credit balance is too low" }];
    const error = { type: "assistant", isApiErrorMessage: true, message: { model: "<synthetic>", content } };
    ran("late", "shop", [["make"]], { said: "" }).write(error);
    ran("early", "shop", [], { said: "" }).write(error);
    const timestamp = new Date().toISOString();
    const rollout = (id, error) =>
      sandbox.write(
        `.codex/sessions/2026/03/02/rollout-${id}.jsonl`,
        [
          { timestamp, type: "session_meta", payload: { id, cwd: sandbox.project } },
          { timestamp, type: "event_msg", payload: { type: "task_complete", error } },
        ]
          .map((record) => `${JSON.stringify(record)}\n`)
          .join(""),
      );
    rollout("broken", { message: "The model is not available.", codex_error_info: "other" });
    const message = "You’ve hit your usage limit. Buy more credits or try again at Jan 2nd, 2099 7:23 AM.";
    rollout("limited", { message, codex_error_info: "usage_limit_exceeded" });
    sandbox.brake("record", "anything");
    assert.deepEqual(outcomes(), { late: "failed", early: "failed", broken: "failed", limited: "vendor-limit" });
    assert.match(sandbox.brake("report", "--all").stdout, /It said: “Credit balance is too low”/);
    assert.match(sandbox.status().inbox[0].text, /Codex has hit a limit.*Jan 2.*07:23/);
  });

  it("has only Chinese punctuation in Chinese, and so have the status and the audit", async () => {
    ran("one", "shop", times(4, ["make", "error no linker"]));
    await (
      await new MeteredSession(sandbox, "two").loop()
    ).reply;
    for (const command of ["report", "status", "audit"]) {
      const { stdout } = sandbox.call([command], { env: { LANG: "zh_CN.UTF-8" } });
      assert.match(stdout, /“make”|“error no linker”/);
      assert.doesNotMatch(stdout.replace(/“[^”]*”/g, "“”"), /[,.:;](?:\s|$)|[()]|[。，：）] /, stdout);
    }
  });

  it("joins the errors of different agents, and names a loop that nothing stopped", () => {
    writeTranscript(sandbox, "claude", "one", times(4, failure()));
    writeTranscript(sandbox, "codex", "two", [failure("make all"), success("ls")]);
    const { errors, sessions } = report("--since", "2026-03-01");
    assert.deepEqual(
      errors.map(({ error, count, runs }) => [error, count, runs]),
      [["error: no linker", 5, 2]],
    );
    assert.deepEqual(sessions.map(({ agent, loops }) => [agent, loops]).sort(), [
      ["claude", 1],
      ["codex", 0],
    ]);
  });

  it("says how each run ended, and what deals with a stop", async () => {
    ran("good", "shop", [["make"]]);
    ran("bad", "shop", [["make", "error: no linker"]]);
    ran("cut", "shop", [["make"]], { said: "" });
    const quotaLimits = {
      status: "rejected",
      resetsAt: Math.round(Date.now() / 1000) + 60,
      rateLimitType: "five_hour",
    };
    ran("spent", "shop", [["make"]], { said: "" }).write({ type: "assistant", isApiErrorMessage: true, quotaLimits });
    ran("shut-out", "shop", [], { said: "" }).write({ type: "assistant", isApiErrorMessage: true, quotaLimits });
    const [looping, busy, resumed] = ["looping", "busy", "resumed"].map((id) => new MeteredSession(sandbox, id));
    await (
      await looping.loop()
    ).reply;
    await looping.send("SessionEnd");
    await busy.pass();
    await (
      await resumed.loop()
    ).reply;
    await resumed.prompt("Use ninja.");
    assert.equal(outcomes().resumed, "running");
    await resumed.pass("ninja");
    await resumed.send("Stop");
    assert.deepEqual(outcomes(), {
      good: "finished",
      bad: "failed",
      cut: "unfinished",
      spent: "vendor-limit",
      "shut-out": "vendor-limit",
      looping: "stopped",
      busy: "running",
      resumed: "finished",
    });
    const { stdout } = sandbox.brake("report", "--all");
    assert.match(stdout, /2 things wait for you/);
    assert.match(stdout, /ended with no answer.*\n +Run: brake answer \w+ TEXT/);
    assert.match(stdout, /finished \(1 stop\)\. 4 calls, cost unknown/);
    await looping.prompt("What went wrong?");
    await looping.send("Stop");
    assert.equal(outcomes().looping, "failed");
  });

  it("counts a watched run once, and knows an agent that keeps no record", async () => {
    const session = ran("one", "shop", [["make", "error: no linker"]], { at: Date.now() - 2000 });
    await session.fail("make", "error: no linker");
    observe(sandbox, "script", [passing()]);
    const { sessions, errors } = report();
    assert.deepEqual(
      sessions.map(({ session, calls, dollars }) => [session, calls, dollars]),
      [
        ["one", 1, 1],
        ["script", 1, null],
      ],
    );
    assert.deepEqual(
      errors.map(({ count }) => count),
      [1],
    );
  });

  it("fits a screen after a busy night", () => {
    for (let n = 0; n < 60; n++)
      ran(`run${n}`, `project${n % 12}`, times(2, [`make ${n}`, `error: no part ${n % 9}x`]));
    const lines = sandbox.brake("report").stdout.trimEnd().split("\n");
    assert.ok(lines.length <= 30 && lines.every((line) => line.length <= 120), lines.join("\n"));
    assert.equal(sandbox.brake("report", "--all").stdout.match(/Claude Code ended on a failure/g).length, 60);
  });

  it("is mentioned once a day, and only if agents worked while the user was away", () => {
    const home = openHome(sandbox.env);
    function backAfter(hours) {
      const left = new Date(Date.now() - hours * HOUR);
      utimesSync(join(home.state, "present"), left, left);
      return notePresence(home);
    }
    ran("evening", "shop", [["make"]], { at: Date.now() - 5 * HOUR });
    assert.equal(notePresence(home), undefined);
    assert.equal(backAfter(4), undefined);
    ran("night", "shop", [["make"]], { at: Date.now() - HOUR });
    assert.equal(backAfter(1.5), undefined);
    assert.match(backAfter(4), /^Agents worked while you were away\. .*2 runs/);
    assert.equal(backAfter(4), undefined);
  });
});
