import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { attend, contextOf, refusalOf, times } from "../../support/scenario";
import { configure, MeteredSession, observe, passing } from "../../support/spending";
import { until } from "../../support/wait";

describe("a budget", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const PROMPT = { type: "prompt", text: "Go on." };
  const setBudget = (budget, more = {}) => configure(sandbox, { budget, ...more });
  /** A letter for each line: a stop, a hint, or nothing. */
  const story = (lines, session = "s") =>
    observe(sandbox, session, lines)
      .map(({ stop, hint }) => (stop ? "S" : hint ? "h" : "."))
      .join("");
  const calls = (count, fields?) => times(count, () => passing(fields));
  const openStop = () => sandbox.status().stops[0];

  it("warns once at 80%, stops at the limit, and grants as much again on Continue or an answer", () => {
    setBudget({ turn: { calls: 10 } });
    assert.equal(story(calls(10)), ".......h.S");
    assert.deepEqual([openStop().reason, openStop().error], ["budget", "10 of 10 calls"]);
    assert.match(sandbox.brake("ignore", openStop().id).stderr, /about the setting "budget"/);
    sandbox.brake("continue", openStop().id);
    assert.equal(story(calls(10)), ".......h.S");
    sandbox.brake("answer", openStop().id, "Finish up.");
    assert.equal(story(calls(10)), ".......h.S");
    assert.equal(openStop().error, "30 of 30 calls");
  });

  it("starts a new turn at a person's prompt, which lifts no session's limit", () => {
    setBudget({ turn: { calls: 3 }, session: { calls: 5 } });
    assert.equal(story([...calls(3), PROMPT, ...calls(2), PROMPT]), "..S.hSS");
    assert.equal(openStop().action, "session's budget");
    assert.equal(story([PROMPT, passing()], "other"), "..");
  });

  it("counts all sessions and their subagents for the day, and grants once for all that wait", () => {
    setBudget({ day: { calls: 4 } });
    assert.equal(story([passing(), passing({ subagent: "a" })], "one"), "..");
    assert.equal(story(calls(2), "two"), ".S");
    assert.equal(story([PROMPT], "one") + story([], "three"), "SS");
    for (const { id } of sandbox.status().stops) sandbox.brake("continue", id);
    assert.equal(story(calls(4), "four"), "...S");
  });

  it("begins each day at midnight in local time", () => {
    setBudget({ day: { calls: 2 } });
    sandbox.env.TZ = "Asia/Tokyo";
    const moments = ["2026-03-01T14:59:00Z", "2026-03-01T15:01:00Z", "2026-03-02T01:00:00Z"];
    assert.equal(story(moments.map((at) => passing({ at }))), "..S");
  });

  it("counts the minutes at work, and none between turns", () => {
    setBudget({ session: { minutes: 10 } });
    const at = (minute) => passing({ at: Date.UTC(2020, 0, 1, 9, minute) });
    assert.equal(story([at(0), at(5), { type: "turn-end" }, at(40), at(43), at(45)]), "....hS");
  });

  it("counts the tokens of parallel calls' response once", () => {
    setBudget({ turn: { tokens: 250 } });
    assert.equal(story([...calls(3, { batch: 1, tokens: 100 }), ...calls(2, { tokens: 100 })]), "...hS");
  });

  it("holds the agent while somebody attends, and lets no prompt or call past", async () => {
    setBudget({ session: { tokens: 1000 } });
    const session = new MeteredSession(sandbox);
    await session.prompt("Build it.");
    session.respond({ input: 100, cached: 650, output: 50 });
    assert.match(contextOf(await session.pass()), /session's budget is nearly used: 800 of 1K tokens/);
    const watch = await attend(sandbox);
    session.respond({ input: 200 });
    const reply = session.pass();
    sandbox.brake("continue", (await watch.nextStop()).id);
    assert.match(contextOf(await reply), /The user granted more/);
    watch.kill("SIGTERM");
    await watch.done;
    setBudget({ session: { tokens: 1000 } }, { holdMinutes: 0 });
    session.respond({ input: 1000 });
    assert.match((await session.pass()).stopReason, /used up \(2K of 2K tokens\).*brake continue \w+$/);
    assert.match((await session.prompt("Go on.")).stopReason, /Stopped: the session's budget/);
    assert.match(refusalOf(await session.before("make")), /budget/);
  });

  it("counts each response once, with subagents and parallel hooks, and no history", async () => {
    setBudget({ turn: { tokens: 1111 } });
    const session = new MeteredSession(sandbox);
    await session.send("SessionStart");
    // A fork's copy of its parent, after 500 MB that were written while we did not watch.
    session.write({ type: "user" });
    truncateSync(session.transcript, 500e6);
    session.write({});
    session.respond({ input: 5000, at: Date.now() - 7_200_000 });
    await session.prompt("Build it.");
    session.respond({ id: "streamed", input: 900, output: 1 });
    await session.pass();
    session.respond({ id: "streamed", input: 900, output: 100 });
    session.respond({ input: 100, subagent: "busy" });
    await Promise.all([...times(3, (i) => session.pass(`make ${i}`)), session.pass("ls", { agent_id: "busy" })]);
    assert.deepEqual(sandbox.status().stops, []);
    session.respond({ input: 11, subagent: "calls-no-tool" });
    await session.pass();
    const [{ tokens }] = JSON.parse(sandbox.brake("usage", "--json").stdout);
    assert.deepEqual([openStop().error, tokens], ["1.11K of 1.11K tokens", 1111]);
  });

  it("counts a response that is written after its call, and stops at the next step", async () => {
    setBudget({ turn: { tokens: 1000 } });
    const session = new MeteredSession(sandbox);
    await session.prompt("Build it.");
    session.respond({ input: 100 });
    await session.pass("make one");
    const answeredAt = Date.now();
    await session.pass("make two");
    assert.deepEqual(sandbox.status().stops, []);
    session.respond({ input: 900, at: answeredAt });
    session.respond({ input: 200 });
    assert.match((await session.pass("make three")).stopReason, /used up \(1\.2K of 1K tokens\)/);
  });

  const using = (model) => passing({ usage: { model, input: 1_000_000 } });

  it("counts a model without a price by an estimate, and says so", () => {
    setBudget({ turn: { dollars: 14 } });
    assert.equal(story([using("home-made"), using("claude-opus-9")]), ".S");
    assert.match(
      sandbox
        .status()
        .inbox.map(({ text }) => text)
        .join(),
      /“home-made” has no known price/,
    );
    assert.match(sandbox.brake("doctor").stdout, /“home-made”.*counted at \$10[^]*“claude-opus-9”.*“claude-opus-5-5”/);
    setBudget({ turn: { dollars: 14 } }, { prices: { "home-*": { input: 0, output: 0 } } });
    const { stdout } = sandbox.brake("status");
    assert.deepEqual(stdout.match(/\S+(?= has no known price)/g), ["“claude-opus-9”"]);
  });

  it("says when a run records no usage, and takes that back if it only came late", () => {
    const kinds = () => sandbox.status().inbox.map(({ kind }) => kind);
    setBudget({ day: { calls: 100 } });
    story(times(12, () => passing()));
    assert.deepEqual(kinds(), []);
    setBudget({ day: { dollars: 5 } });
    story([passing()]);
    assert.deepEqual(kinds(), ["spend-unmeasured"]);
    story([using("claude-haiku-4-5")]);
    assert.deepEqual(kinds(), []);
  });

  for (const scope of ["turn", "session", "day"])
    it(`applies a price that is set later to the whole ${scope}`, () => {
      setBudget({ [scope]: { dollars: 50 } });
      assert.equal(story([using("home-made"), using("claude-haiku-4-5")]), "..");
      setBudget({ [scope]: { dollars: 50 } }, { prices: { "home-*": { input: 60, output: 60 } } });
      assert.equal(story([passing()]), "S");
      const [{ dollars }] = JSON.parse(sandbox.brake("usage", "--json").stdout);
      assert.deepEqual([openStop().error, dollars], ["$61.00 of $50.00", 61]);
    });

  it("ends a turn that another hook sends back, though it makes no call", async () => {
    setBudget({ turn: { tokens: 1000 } });
    const session = new MeteredSession(sandbox);
    await session.prompt("Build it.");
    session.respond({ input: 1000 });
    assert.equal((await session.send("Stop")).continue, false);
    assert.match((await session.send("Stop", { stop_hook_active: true })).stopReason, /budget is used up/);
  });

  it("turns away every run past the day's limit, and tells the user once", async () => {
    const alerts = sandbox.path("alerts");
    setBudget({ day: { calls: 1 } }, { onStop: ["sh", "-c", `echo stop >> '${alerts}'`] });
    const first = new MeteredSession(sandbox, "first");
    await first.pass();
    await first.send("SessionEnd");
    for (const id of ["second", "third"]) {
      const run = new MeteredSession(sandbox, id);
      assert.equal((await run.prompt("Build it.")).continue, false);
      await run.send("SessionEnd");
    }
    assert.equal(sandbox.status().inbox.length, 1);
    assert.equal(await until("the alert", () => sandbox.read(alerts)), "stop\n");
  });

  it("is not enforced during a pause", () => {
    setBudget({ turn: { calls: 2 } });
    sandbox.brake("pause");
    assert.equal(story(calls(3)), "...");
    sandbox.brake("resume");
    assert.equal(story(calls(1)), "S");
  });

  it("is not set by default: a large turn is only mentioned, once", () => {
    const heavy = () => story([passing({ tokens: 20_000_000 })]);
    assert.deepEqual([heavy(), sandbox.status().inbox], [".", []]);
    assert.deepEqual([heavy(), sandbox.status().inbox.map(({ kind }) => kind)], [".", ["large-turn"]]);
    sandbox.brake("dismiss", "--all");
    assert.deepEqual([heavy(), sandbox.status().inbox], [".", []]);
    assert.equal(story(calls(301), "long"), ".".repeat(301));
    assert.match(sandbox.status().inbox[0].text, /301 calls in one turn/);
  });

  it("keeps its other limits when one is wrong, and names the wrong one", () => {
    setBudget({ turn: { calls: 1, dollars: "five" }, week: {} });
    const { stdout } = sandbox.brake("doctor");
    assert.match(
      stdout,
      /"budget.turn.dollars" must be a number[^]*"budget.week" is not a setting; use turn, session, day/,
    );
    const input = JSON.stringify(passing());
    const args = [BRAKE, "observe", "--session", "s"];
    assert.match(sandbox.run(process.execPath, args, { input }).stdout, /"reason":"budget"/);
  });
});
