import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { pruneIfDue } from "../../../src/store/sessions/prune";
import { dayTotal } from "../../../src/store/sessions/usage-ledger";
import { openHome } from "../../../src/store/settings/home";
import { localDay } from "../../../src/text/days";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";
import { configure, MeteredSession, observe, passing } from "../../support/spending";

describe("all that an agent spends is counted once", () => {
  let sandbox, session;
  beforeEach(() => {
    sandbox = new Sandbox();
    session = new MeteredSession(sandbox, "one");
  });
  afterEach(() => sandbox.dispose());
  const STATE = ".agent-brake/state";
  const shown = () => JSON.parse(sandbox.brake("usage", "--by", "agent", "--json").stdout)[0];
  const hook = (agent, payload) => sandbox.call(["hook", agent], { input: JSON.stringify(payload) }).stdout;

  /** The day's limit and `brake usage` have this figure, and so has a reading of the transcripts alone. */
  function assertSpent(tokens, dollars?, { alsoUnwatched = true } = {}) {
    const figures = [dayTotal(openHome(sandbox.env), localDay(Date.now())).spent, shown()];
    rmSync(sandbox.path(STATE), { recursive: true });
    for (const figure of alsoUnwatched ? [...figures, shown()] : figures) {
      assert.equal(figure.tokens, tokens);
      if (dollars !== undefined) assert.equal(Number(figure.dollars.toFixed(6)), dollars);
    }
  }

  describe("in Claude Code", () => {
    const ownTotal = (of, inputTokens, costUSD, startTime) =>
      of.write({ type: "cost-state", startTime, modelUsage: { "claude-haiku-4-5": { inputTokens, costUSD } } });

    it("with a workflow's agents, however many and however deep", async () => {
      await session.prompt("Review it.");
      const agents = times(80, (i) => ({ subagent: `a${i}`, folder: "workflows/wf_1" }));
      for (const round of [1, 2]) {
        for (const agent of agents) session.respond({ input: round, ...agent });
        await session.pass(`make ${round}`);
      }
      assertSpent(240);
    });

    it("with a subagent that finishes between two turns", async () => {
      await session.prompt("Start it.");
      await session.send("Stop");
      session.respond({ input: 70, subagent: "late" });
      await session.prompt("And now?");
      assertSpent(70);
    });

    it("with an advisor at its own price, and fast mode at twice the usual", async () => {
      await session.prompt("Build it.");
      const iterations = [
        { type: "message", input_tokens: 1e5 },
        { type: "advisor_message", model: "claude-haiku-4-5", input_tokens: 1e6 },
      ];
      const usage = { input_tokens: 1e5, speed: "fast", iterations };
      for (const block of [1, 2]) {
        session.write({ type: "assistant", message: { id: "m", model: "claude-opus-4-8", usage } });
        await session.pass(`make ${block}`);
      }
      assertSpent(1.1e6, 2);
    });

    it("by its id, when the lines of two responses are mixed", async () => {
      await session.prompt("Build it.");
      for (const output of [1, 50]) for (const id of ["a", "b"]) session.respond({ id, input: 100, output });
      await session.pass();
      assertSpent(300);
    });

    it("after a record that is dated an hour ahead", async () => {
      await session.prompt("Build it.");
      session.respond({ input: 1000, at: Date.now() + 3_600_000 });
      await session.pass("make one");
      times(10, () => session.respond({ input: 1000 }));
      await session.pass("make two");
      assert.equal(JSON.parse(sandbox.brake("usage", "--by", "project", "--json").stdout)[0].tokens, 11_000);
    });

    for (const watched of [true, false])
      it(`without the copy in a fork that is made at once, and ${watched ? "is" : "is not"} watched`, async () => {
        const began = Date.now();
        await session.prompt("Build it.");
        const response = { id: "parents", input: 5200, at: Date.now() };
        session.respond(response);
        await session.pass();
        const fork = new MeteredSession(sandbox, "fork");
        if (watched) await fork.send("SessionStart", { source: "fork" });
        fork.respond(response);
        fork.respond({ input: 2400 });
        ownTotal(fork, 7600, 0.0076, began);
        if (watched) await fork.send("SessionEnd");
        assert.equal(shown().tokens, 7600);
        assert.equal(
          /includes \$0\.0\d+ from sessions that Agent Brake did not watch/.test(sandbox.brake("usage").stdout),
          !watched,
        );
      });

    for (const billed of [90_000, 130_000])
      it(`with a compaction: by an estimate at once, and as its own total of ${billed} says at the exit`, async () => {
        const began = Date.now();
        await session.prompt("Build it.");
        session.respond({ input: 60_000 });
        session.write({ type: "system", subtype: "compact_boundary", compactMetadata: { preTokens: 60_000 } });
        await session.pass();
        assert.equal(shown().tokens, 120_000);
        ownTotal(session, billed, billed / 1e6, began);
        await session.send("SessionEnd");
        assertSpent(billed, billed / 1e6);
      });
  });

  describe("in Codex", () => {
    const fileOf = (id) => sandbox.path(`.codex/sessions/2026/03/02/rollout-2026-03-02T09-00-00-${id}.jsonl`);
    const write = (id, type, payload, at = Date.now()) => {
      mkdirSync(dirname(fileOf(id)), { recursive: true });
      appendFileSync(fileOf(id), `${JSON.stringify({ timestamp: new Date(at).toISOString(), type, payload })}\n`);
    };
    const send = (hook_event_name) =>
      hook("codex", { hook_event_name, session_id: "main", cwd: sandbox.project, transcript_path: fileOf("main") });
    const used = (total_tokens) => ({ total_tokens });
    const record = (id, thread_id, tokens) =>
      write(id, "token_usage_record", { thread_id, response_id: thread_id, model: "gpt-5.4", usage: used(tokens) });

    it("with a subagent that calls no tool, without its copy of the parent, and with priority at twice the price", () => {
      write("main", "session_meta", { id: "main", session_id: "main" });
      send("SessionStart");
      record("main", "main", 100_000);
      write("child", "session_meta", { id: "child", session_id: "main", forked_from_id: "main" });
      record("child", "main", 100_000);
      write("child", "event_msg", { type: "thread_settings_applied", thread_settings: { service_tier: "priority" } });
      record("child", "child", 200_000);
      send("Stop");
      assertSpent(300_000, 1.25);
    });

    it("with a compaction that comes before the first hook, but not with an earlier turn that we did not watch", () => {
      const respond = (response_id, tokens, at) =>
        write("main", "token_usage_record", { response_id, usage: used(tokens) }, at);
      const began = Date.now() - 90_000;
      write("main", "event_msg", { type: "task_started" }, began - 2000);
      respond("earlier", 7, began - 1000);
      write("main", "event_msg", { type: "task_started" }, began);
      respond("summary", 200_000, began + 80_000);
      send("SessionStart");
      send("UserPromptSubmit");
      assertSpent(200_000, undefined, { alsoUnwatched: false });
    });

    it("without an older release's copy of a fork's parent, which has new times", () => {
      const count = (total, at) => {
        const info = { total_token_usage: used(total), last_token_usage: used(100) };
        write("fork", "event_msg", { type: "token_count", info }, at);
      };
      const forked = Date.now() - 60_000;
      write("fork", "session_meta", { id: "fork", forked_from_id: "gone" }, forked);
      [1, 2, 9000, 9500].forEach((ms, i) => count(100 * Math.min(3, i + 1), forked + ms));
      assert.equal(shown().tokens, 100);
    });
  });

  it("in Gemini CLI, with an estimate for a compaction, but none for a tool's output that only quotes one", () => {
    const transcript_path = sandbox.path(".gemini/tmp/project/chats/session-1.jsonl");
    const send = (hook_event_name) =>
      hook("gemini", { hook_event_name, session_id: "s", cwd: sandbox.project, transcript_path, prompt: "Go." });
    const write = (id, record) =>
      appendFileSync(transcript_path, `${JSON.stringify({ id, timestamp: new Date().toISOString(), ...record })}\n`);
    const text = "<state_snapshot>All is well.</state_snapshot>";
    sandbox.write(transcript_path, '{"sessionId":"s","projectHash":"p","kind":"main"}\n');
    send("BeforeAgent");
    write("first", { type: "gemini", content: "", model: "gemini-2.5-pro", tokens: { total: 100_000 } });
    write("output", { type: "user", content: [{ functionResponse: { response: { output: text } } }] });
    write("second", { type: "gemini", content: "", model: "gemini-2.5-pro", tokens: { total: 200_000 } });
    send("AfterAgent");
    for (const id of ["summary", "its copy"]) write(id, { type: "user", content: [{ text }] });
    send("AfterAgent");
    assertSpent(300_000 + 2 * 140_000);
  });

  describe("after a session's last hook", () => {
    const today = () => dayTotal(openHome(sandbox.env), localDay(Date.now())).spent.tokens;

    it("with a compaction of Copilot CLI's, which no hook follows", () => {
      const file = sandbox.path(".copilot/session-state/one/events.jsonl");
      const write = (type, data) =>
        appendFileSync(file, `${JSON.stringify({ type, data, id: type, timestamp: new Date().toISOString() })}\n`);
      const usage = { model: "gpt-4.1", inputTokens: 100 };
      mkdirSync(dirname(file), { recursive: true });
      write("session.start", { sessionId: "one", producer: "copilot-agent" });
      hook("copilot", { hook_event_name: "UserPromptSubmit", session_id: "one", prompt: "Go." });
      write("session.usage_record", { usage });
      hook("copilot", { hook_event_name: "SessionEnd", session_id: "one" });
      write("session.compaction_complete", { compactionTokensUsed: usage });
      assert.deepEqual([today(), shown().tokens, shown().tokens, today()], [100, 200, 200, 200]);
    });

    it("with the last response of a killed agent, before the next session may begin", async () => {
      configure(sandbox, { budget: { day: { tokens: 50 } } });
      await session.prompt("Go.");
      session.respond({ input: 70 });
      await new MeteredSession(sandbox, "two").prompt("Go.");
      assert.equal(sandbox.status().stops.length, 1);
      await session.prompt("Go on.");
      assertSpent(70);
    });

    it("but not for a session that has gone on under another id", async () => {
      await session.prompt("Go.");
      const renamed = Object.assign(new MeteredSession(sandbox, "two"), { transcript: session.transcript });
      await renamed.prompt("Go on.");
      renamed.respond({ input: 70 });
      await renamed.prompt("And on.");
      assert.deepEqual([today(), shown().tokens], [70, 70]);
    });
  });

  it("when a plugin sends a response again", () => {
    const [first, second] = ["a", "b"].map((id) => ({ id, input: 100 }));
    hook("opencode", { hook_event_name: "step", session_id: "one", usage: [first] });
    hook("opencode", { hook_event_name: "end", session_id: "one", usage: [first, second] });
    assertSpent(200, undefined, { alsoUnwatched: false });
  });

  describe("in Hermes", () => {
    const send = (hook_event_name, fields = {}) =>
      hook("hermes", { hook_event_name, session_id: "s", platform: "cli", can_end: true, ...fields });
    const usage = (input_tokens) => [{ model: "claude-haiku-4-5", input_tokens }];
    const call = (command, exit_code = 0) => ({
      name: "terminal",
      args: { command },
      result: JSON.stringify({ output: exit_code ? "error: no linker" : command, exit_code }),
    });
    const review = { opening: "Review the conversation above and save what is worth it." };

    it("with parallel calls, and side calls", () => {
      for (const i of [0, 1, 2])
        send("after-tool", { calls: [{ ...call(`ls ${i}`), response: "r", tokens: 100 }], usage: i ? [] : usage(100) });
      send("after-tool", { side_call: true, usage: usage(30) });
      assertSpent(130, 0.00013, { alsoUnwatched: false });
    });

    it("with its review, which goes on through a loop's stop until the budget is spent", () => {
      configure(sandbox, { budget: { day: { tokens: 1000 } } });
      times(3, () => send("after-tool", { calls: [call("make", 1)], usage: usage(100) }));
      assert.equal(send("step", { ...review, usage: usage(600) }), "");
      assert.ok(JSON.parse(send("step", { ...review, usage: usage(100) })).halt);
      const [{ reason, tokens }] = sandbox.status().stops;
      assert.deepEqual([reason, tokens], ["limit", 300]);
    });
  });

  for (const moment of ["before", "after"])
    it(`when a hook is killed just ${moment} it writes to the ledger`, async () => {
      await session.prompt("Build it.");
      session.respond({ input: 100 });
      await session.pass("make one");
      // What such a kill leaves behind: a log that ends before the ledger's lines are confirmed.
      const log = `${STATE}/sessions/claude.one.jsonl`;
      sandbox.write(log, sandbox.read(log).replace(/^.*"booked"[^]*/m, ""));
      if (moment === "before") rmSync(sandbox.path(`${STATE}/usage`), { recursive: true });
      session.respond({ input: 10 });
      await session.pass("make two");
      assertSpent(110);
    });

  it("by hooks in two time zones, which share one day's limit", () => {
    configure(sandbox, { budget: { day: { calls: 3 } } });
    const stops = ["Pacific/Kiritimati", "Etc/GMT+12", "UTC"].map(
      (TZ, i) => observe(sandbox, `s${i}`, [passing({ at: "2026-03-02T11:00:00Z" })], { TZ })[0].stop?.reason,
    );
    assert.deepEqual(stops, [undefined, undefined, "budget"]);
  });

  it("in a session that is resumed after its log was pruned", async () => {
    configure(sandbox, { budget: { session: { tokens: 1000 } } });
    await session.prompt("Build it.");
    session.respond({ input: 700 });
    await session.send("SessionEnd");
    const old = new Date(Date.now() - 90 * 86_400_000);
    utimesSync(sandbox.path(`${STATE}/sessions/claude.one.jsonl`), old, old);
    rmSync(sandbox.path(`${STATE}/pruned`), { force: true });
    pruneIfDue(openHome(sandbox.env));
    assert.deepEqual(readdirSync(sandbox.path(`${STATE}/sessions`)), []);
    await session.prompt("Go on.");
    session.respond({ input: 300 });
    assert.match((await session.pass()).stopReason, /1K of 1K tokens/);
    assert.equal(shown().tokens, 1000);
  });

  it("in a loop's cost, with what came after its stop, wherever that is shown", async () => {
    await session.prompt("Build it.");
    for (const id of ["a", "b", "c"]) {
      session.respond({ input: 100, content: [{ type: "tool_use", id, name: "Bash", input: { command: "make" } }] });
      const result = { type: "tool_result", tool_use_id: id, is_error: true, content: "Exit code 1\nerror: no linker" };
      session.write({ type: "user", message: { content: [result] } });
      await session.fail("make", "error: no linker");
    }
    session.respond({ input: 5000 });
    await session.send("Stop");
    const [{ id, tokens }] = sandbox.status().stops;
    await session.prompt("Do something else.");
    session.respond({ input: 7 });
    await session.pass();
    assert.deepEqual([tokens, JSON.parse(sandbox.brake("audit", "--json").stdout).tokens], [5300, 5300]);
    assert.match(sandbox.brake("log").stdout, / stop .* tokens=5300 /);
    assert.match(sandbox.brake("explain", id).stdout, /5,300 tokens/);
  });
});
