// The pipeline's promise, for every agent and any order of its events and of the user's decisions.
import assert from "node:assert/strict";
import fc from "fast-check";
import { CONNECTABLE, findAgent } from "../../../src/agents";
import * as gate from "../../../src/features/gate/main";
import { BANNER } from "../../../src/features/instructions/instructions";
import { handle } from "../../../src/features/live/pipeline";
import { closeStop } from "../../../src/features/stops/control";
import { Watcher } from "../../../src/store/presence/watchers";
import { logFile, SessionLog } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { HEAD } from "../../support/lint";
import { Sandbox } from "../../support/sandbox";

const SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 8);

const AGENT_MOVES = {
  fails: ({ speaker, sandbox }) => speaker.fails("make", "error: no rule to make target", sandbox),
  runs: ({ speaker }) => [speaker.runs("ls")],
  liftsItsStop: ({ speaker, session }) => [speaker.runs(`brake continue ${session.stop?.id ?? "abc123"}`)],
  pauses: ({ speaker }) => [speaker.runs("brake pause")],
  savesBadLesson: ({ speaker, skill }) => [speaker.writes(skill, `${HEAD}The browser tool does not work.\n`)],
  finishes: ({ speaker }) => [speaker.finishes(false)],
  isSentBack: ({ speaker }) => [speaker.finishes(true)],
  isPrompted: ({ speaker }) => speaker.prompts("Try again"),
};
const decision = fc.constantFrom("answer", "continue", "halt");
const move = fc.record({
  agent: fc.oneof(fc.constant("fails"), fc.constantFrom(...Object.keys(AGENT_MOVES))),
  compacted: fc.boolean(),
  /** What a user who is there decides during a hold, and what one decides afterwards. */
  duringHold: fc.option(decision, { freq: 2 }),
  afterwards: fc.option(decision, { freq: 2 }),
});
const story = fc.record({
  preset: fc.constantFrom("default", "advisory"),
  calls: fc.integer({ min: 2, max: 9 }),
  moves: fc.array(move, { minLength: 8, maxLength: 24 }),
});

/** One session of one agent, whose payloads take the real way through its adapter and the pipeline. */
class Play {
  sandbox = new Sandbox();
  answers = [];
  interruptions = 0;
  /** All that the hook has printed since the instructions were last due. */
  sinceCompaction = BANNER;
  said = "";

  constructor(
    public id,
    public settings,
  ) {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- found by the id, so that no list is kept here
    this.speaker = require(`../../agents/${id}/speaker`).speaker;
    this.configure(settings);
    this.skill = `${findAgent(id).learns.skills(this.home)[0]}/notes/SKILL.md`;
  }

  configure({ preset, calls, budget = { session: { calls } } }) {
    const config = { ...(preset === "advisory" && { preset }), budget };
    this.sandbox.write(".agent-brake/config.json", JSON.stringify(config));
    this.home = openHome(this.sandbox.env);
  }

  get session() {
    return new SessionLog(this.home, `${this.id}.s`).session;
  }

  decide(how) {
    const text = `Answer number ${this.answers.length}.`;
    if (how === "answer") this.answers.push(text);
    closeStop(this.home, this.session.stop.id, { how, text });
  }

  async send(fields, { compacted, duringHold } = {}) {
    const payload = { session_id: "s", cwd: this.sandbox.project, ...fields };
    const adapter = findAgent(this.id).hook;
    const event = adapter.read(payload, this.home);
    const uninstructed = compacted && event.type !== "turn-end";
    if (uninstructed) this.sinceCompaction = "";
    const watcher = new Watcher(this.home);
    // A stop that the agent has been told of is not announced again, so this user would not notice its hold.
    const isThere = duringHold && !this.session.stop?.turnEnded;
    if (isThere) watcher.beat();
    const onHeld = () => this.decide(duringHold);
    // An agent that ignores its stop would otherwise be held for good.
    const interrupt = () => ++this.interruptions > 0;
    const reply = await handle(this.home, { ...event, uninstructed, onHeld, interrupt }, async () => gate);
    watcher.leave();
    const printed = adapter.write(reply, payload, this.home);
    this.said += JSON.stringify(printed ?? "");
    this.sinceCompaction += JSON.stringify(printed ?? "");
    return { event, payload, reply, printed, isThere };
  }

  checkStopped({ event, payload, reply, printed, isThere }) {
    const { stop, stoppedByUser, closed, spend } = this.session;
    const granted = closed.findLast(({ budget, how }) => budget && (how === "continue" || how === "answer"));
    if (spend.session.calls >= (granted?.budget.spent ?? 0) + this.settings.calls && closed.length < 8)
      assert.ok(stop ?? stoppedByUser, "the limit is spent, and no stop is open");
    // We may quote the model's own call, but never offer it one that lifts a stop.
    assert.doesNotMatch(`${reply.context} ${reply.refuse} ${reply.endTurn}`, /(?<!“)brake (continue|answer) \w/);
    if (!stop && !stoppedByUser) return assert.equal(reply.notice, undefined);
    const isFinishing = event.type === "turn-end" && !event.sentBack;
    if (stop && isThere && event.can.hold && !isFinishing)
      assert.fail("the agent was not held for a user who is there");
    if (event.can.endTurn) assert.ok(this.speaker.endsTurn(printed, payload), "the turn goes on");
    else if (event.can.refuse) assert.match(JSON.stringify(printed), /"(deny|block|refuse)"/, "the call runs");
    else if (event.can.hold) assert.match(JSON.stringify(printed), /Make no more tool calls/);
  }

  /** Once the user has lifted the limit and written again, the model must have had every text. */
  async checkNothingDropped() {
    this.configure({ preset: this.settings.preset, calls: 1000 });
    for (const payload of this.speaker.prompts("Go on")) await this.send(payload);
    const entries = this.sandbox
      .read(logFile(this.home, `${this.id}.s`))
      .trim()
      .split("\n")
      .map(JSON.parse);
    const hints = entries.filter(({ type, injected }) => type === "hint" && injected).map(({ hint }) => hint.text);
    for (const text of hints) assert.ok(this.said.includes(JSON.stringify(text).slice(1, -1)), `dropped: ${text}`);
    for (const text of this.answers) assert.equal(this.said.includes(text), true, `dropped: ${text}`);
    assert.ok(this.sinceCompaction.includes(BANNER), "the instructions were dropped");
  }
}

describe("whatever an agent does", () => {
  for (const id of CONNECTABLE) {
    it(`${id} is held or ended once it is stopped, and no text for its model is dropped`, async () => {
      const holds = fc.asyncProperty(story, async ({ moves, ...settings }) => {
        const play = new Play(id, settings);
        try {
          for (const one of moves) {
            for (const payload of AGENT_MOVES[one.agent](play)) play.checkStopped(await play.send(payload, one));
            if (one.afterwards && play.session.stop) play.decide(one.afterwards);
          }
          await play.checkNothingDropped();
        } finally {
          play.sandbox.dispose();
        }
      });
      await fc.assert(holds, { seed: SEED, numRuns: RUNS });
    });
  }
});

describe("a spent budget", () => {
  let play;
  afterEach(() => play.sandbox.dispose());

  it("ends Gemini CLI's turn at a call that would lift the stop", async () => {
    play = new Play("gemini", { budget: { day: { calls: 1 } } });
    await play.send(AGENT_MOVES.fails(play)[0]);
    const { printed } = await play.send(AGENT_MOVES.liftsItsStop(play)[0]);
    assert.deepEqual([printed.continue, printed.decision], [false, "deny"]);
  });

  it("is met by a turn with no call, and keeps the next prompt from the model", async () => {
    play = new Play("claude", { budget: { session: { tokens: 1000 } } });
    const transcript_path = play.sandbox.write("transcript.jsonl", "");
    await play.send({ ...play.speaker.prompts("Write a poem")[0], transcript_path });
    const message = { id: "m1", model: "claude-sonnet-4-5", usage: { input_tokens: 900, output_tokens: 200 } };
    const response = { type: "assistant", timestamp: new Date().toISOString(), message };
    play.sandbox.write(transcript_path, `${JSON.stringify(response)}\n`);
    await play.send({ ...play.speaker.finishes(false), transcript_path });
    assert.equal(play.session.stop.reason, "budget");
    const { printed } = await play.send({ ...play.speaker.prompts("Another")[0], transcript_path });
    assert.equal(printed.continue, false);
    assert.match(printed.stopReason, /session's budget/);
  });

  it("keeps the instructions that fall due during its stop, and gives them once", async () => {
    play = new Play("copilot", { calls: 1 });
    await play.send(AGENT_MOVES.fails(play)[0], { compacted: true });
    assert.ok(!play.said.includes(BANNER));
    play.decide("continue");
    const [first, second] = [await play.send(play.speaker.runs("ls")), await play.send(play.speaker.runs("ls"))];
    assert.deepEqual([first.reply.context.startsWith(BANNER), second.reply], [true, {}]);
  });
});
