import assert from "node:assert/strict";
import { appendFileSync, rmSync } from "node:fs";
import { Sandbox } from "../../support/sandbox";
import { configure, MeteredSession } from "../../support/spending";
import { until } from "../../support/wait";

const HOUR = 3600;
const inSeconds = (seconds) => Math.ceil(Date.now() / 1000) + seconds;

describe("a limit on the plan", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const limit = (plan, more = { holdMinutes: 0 }) => configure(sandbox, { budget: { plan }, ...more });
  const stops = () => sandbox.status().stops;
  const inbox = (kind) => sandbox.status().inbox.filter((item) => item.kind === kind);

  function statusLine(session, used, resets_at = inSeconds(HOUR), window = "five_hour") {
    const rate_limits = { [window]: { used_percentage: used, resets_at } };
    return JSON.stringify({ session_id: session.id, transcript_path: session.transcript, rate_limits });
  }
  const report = (...figures) => sandbox.call(["hook", "claude"], { input: statusLine(...figures) });

  describe("with Claude Code", () => {
    it("holds the agent with nobody watching, and lets it go on when the window resets", async () => {
      limit({ fiveHour: 80 }, {});
      const session = new MeteredSession(sandbox);
      report(session, 79);
      assert.equal(await session.pass(), undefined);
      const reset = inSeconds(4);
      report(session, 85, reset);
      const held = session.pass();
      const { reason, error } = await until("the stop", () => stops()[0]);
      assert.equal(reason, "budget");
      assert.match(error, /^85% used, and the limit is 80%; it resets on /);
      assert.equal(await held, undefined);
      assert.ok(Date.now() >= reset * 1000);
      assert.deepEqual(sandbox.status().inbox, []);
    });

    it("ends the turn if the reset is further off than a hook can wait", async () => {
      limit({ week: 90 }, {});
      const session = new MeteredSession(sandbox);
      report(session, 91, inSeconds(48 * HOUR), "seven_day");
      assert.match((await session.pass()).stopReason, /weekly window .*91% used.*brake continue/);
    });

    it("lets a turn end in peace, and holds a headless run at its first call instead of refusing it", async () => {
      limit({ fiveHour: 80 }, {});
      const [done, queued] = ["done", "queued"].map((id) => new MeteredSession(sandbox, id));
      report(done, 85);
      assert.equal(await done.send("Stop"), undefined);
      assert.deepEqual(stops(), []);
      const env = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli", CLAUDE_PID: String(sandbox.start("sleep", ["60"]).child.pid) };
      const input = queued.payload("UserPromptSubmit", { prompt: "Build it." });
      assert.equal(sandbox.call(["hook", "claude"], { input, env }).stdout, "");
      const held = queued.before("make");
      sandbox.brake("continue", stops()[0].id);
      assert.notEqual((await held)?.continue, false);
    });

    it("serves other sessions, but not one with an API key, and one Continue is for all", async () => {
      limit({ fiveHour: 80 });
      const [one, two, paid] = ["one", "two", "paid"].map((id) => new MeteredSession(sandbox, id));
      report(one, 85);
      const input = paid.payload("PostToolBatch", MeteredSession.step("make", "done"));
      assert.equal(sandbox.call(["hook", "claude"], { input, env: { ANTHROPIC_API_KEY: "dummy" } }).stdout, "");
      assert.equal((await one.pass()).continue, false);
      assert.equal((await two.prompt("Build it.")).continue, false);
      sandbox.brake("continue", stops()[0].id);
      assert.deepEqual(stops(), []);
      assert.equal(sandbox.status().plans[0].limit, 100);
      report(one, 95);
      assert.notEqual((await two.pass())?.continue, false);
      report(one, 85, inSeconds(5 * HOUR));
      assert.equal((await two.pass()).continue, false, "a grant ends with its window");
    });

    it("sends a quiet alert, and a late Continue does not give away the next window", async () => {
      const file = sandbox.path("alert.json");
      limit({ fiveHour: 80 }, { onStop: ["sh", "-c", `cat > '${file}'`] });
      const session = new MeteredSession(sandbox);
      report(session, 85);
      await session.prompt("Build it.");
      const { id, text, quiet } = await until("the alert", () => JSON.parse(sandbox.read(file)));
      assert.match(text, /85% used.*goes on by itself.*brake continue/);
      assert.equal(quiet, true);
      await session.send("SessionEnd");
      report(session, 10, inSeconds(5 * HOUR));
      assert.equal(sandbox.brake("continue", id).status, 0);
      assert.equal(sandbox.status().plans[0].limit, 80);
    });

    it("is not lifted by the old figures of an idle session", () => {
      const [idle, busy] = ["idle", "busy"].map((id) => new MeteredSession(sandbox, id));
      idle.respond({ at: Date.now() - 600_000 });
      busy.respond({});
      report(busy, 85);
      report(idle, 20);
      assert.match(sandbox.brake("status").stdout, /Claude Code has used 85% of its five-hour window, which resets on/);
    });

    it("says so when a run gave no figures, and not when it did", async () => {
      limit({ fiveHour: 80 });
      const session = new MeteredSession(sandbox);
      await session.pass();
      await session.send("Stop");
      assert.match(inbox("plan-unmeasured")[0].text, /could not be measured for Claude Code in project/);
      rmSync(sandbox.path(".agent-brake/state"), { recursive: true });
      report(session, 10);
      await session.pass();
      await session.send("Stop");
      assert.deepEqual(inbox("plan-unmeasured"), []);
    });

    it("puts the vendor's refusal into the inbox once, though no hook follows it", async () => {
      const session = new MeteredSession(sandbox);
      await session.prompt("Build it.");
      const quotaLimits = { status: "rejected", resetsAt: inSeconds(HOUR), rateLimitType: "five_hour" };
      session.write({ type: "assistant", isApiErrorMessage: true, quotaLimits, message: { model: "<synthetic>" } });
      const [{ id, text }] = inbox("vendor-limit");
      assert.match(text, /Claude Code has hit its vendor's limit for the five-hour window. The reset is on \w+ \d+, /);
      sandbox.brake("dismiss", id);
      assert.deepEqual(inbox("vendor-limit"), []);
    });
  });

  describe("with Codex", () => {
    function step(session, primary, secondary = null) {
      const transcript_path = sandbox.path(`${session}.jsonl`);
      const payload = { type: "token_count", info: null, rate_limits: { primary, secondary } };
      const record = { timestamp: new Date().toISOString(), type: "event_msg", payload };
      appendFileSync(transcript_path, `${JSON.stringify(record)}\n`);
      const event = { session_id: session, transcript_path, hook_event_name: "PostToolUse", tool_name: "Bash" };
      sandbox.call(["hook", "codex"], { input: JSON.stringify({ ...event, tool_input: { command: "make" } }) });
    }
    const window = (used_percent, window_minutes) => ({ used_percent, window_minutes, resets_at: inSeconds(HOUR) });

    it("knows a window by its length, and leaves a session alone that is not on the plan", () => {
      limit({ fiveHour: 50, week: 90 });
      step("one", window(60, 10080));
      assert.deepEqual(stops(), []);
      step("one", window(90, 10080));
      step("one", null);
      step("local", null);
      assert.deepEqual(
        stops().map(({ session, action }) => [session, action]),
        [["one", "plan's weekly window"]],
      );
    });
  });

  describe("Claude Code's status line", () => {
    const SETTINGS = ".claude/settings.json";
    const OWN = `sed 's/.*"session_id":"\\([a-z]*\\)".*/[\\1]/'; exit 3 # mine`;
    const original = JSON.stringify({ statusLine: { type: "command", command: OWN, padding: 1 } });
    const installed = () => JSON.parse(sandbox.read(SETTINGS)).statusLine;
    function draw() {
      const { stdout, status } = sandbox.run("sh", ["-c", installed().command], {
        input: statusLine({ id: "abc" }, 40),
      });
      return [stdout, status];
    }

    it("is left alone until the user asks, keeps its output, and is put back", () => {
      sandbox.write(SETTINGS, original);
      sandbox.brake("connect", "claude");
      assert.equal(installed().command, OWN);
      limit({ fiveHour: 80 });
      assert.match(sandbox.brake("doctor").stdout, /brake connect claude --plan/);
      sandbox.brake("connect", "claude");
      sandbox.brake("connect", "claude");
      assert.deepEqual(draw(), ["[abc]\n", 3]);
      assert.equal(sandbox.status().plans[0].used, 40);
      sandbox.brake("disconnect", "claude");
      assert.equal(sandbox.read(SETTINGS), original);
    });

    it("works on when we are deleted, and is put back in a file that has changed since", () => {
      sandbox.write(SETTINGS, original);
      sandbox.brake("connect", "claude", "--plan");
      sandbox.write(SETTINGS, JSON.stringify({ ...JSON.parse(sandbox.read(SETTINGS)), model: "opus" }));
      rmSync(sandbox.path(".agent-brake"), { recursive: true });
      assert.deepEqual(draw(), ["[abc]\n", 3]);
      sandbox.brake("disconnect", "claude");
      assert.deepEqual(JSON.parse(sandbox.read(SETTINGS)), { ...JSON.parse(original), model: "opus" });
    });

    it("shows nothing where the user had none", () => {
      sandbox.brake("connect", "claude", "--plan");
      assert.deepEqual(draw(), ["", 0]);
      sandbox.write(SETTINGS, JSON.stringify({ ...JSON.parse(sandbox.read(SETTINGS)), model: "opus" }));
      sandbox.brake("disconnect", "claude");
      assert.deepEqual(JSON.parse(sandbox.read(SETTINGS)), { model: "opus" });
    });
  });
});
