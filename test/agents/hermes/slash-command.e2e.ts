import assert from "node:assert/strict";
import { firePlugin } from "../../support/hermes-plugin";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";
import { until } from "../../support/wait";

const LOG = ".agent-brake/state/sessions/hermes.s1.jsonl";

describe("/brake in Hermes", () => {
  let sandbox;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.brake("connect", "hermes");
  });
  afterEach(() => sandbox.dispose());

  const request = (ids) => ["llm_execution", { ...ids, api_mode: "chat_completions", request: { messages: [{}] } }];
  /** A turn in which a command fails until we end it. */
  const stoppedTurn = (session_id, command, { platform = "telegram", output = "error: no rule" } = {}) => {
    const ids = { session_id, turn_id: session_id };
    const result = JSON.stringify({ output, exit_code: 2 });
    const call = (i) => ({ ...ids, tool_name: "terminal", args: { command }, result, api_request_id: `r${i}` });
    return [
      ["pre_llm_call", { ...ids, user_message: "Build it.", platform }],
      ...times(3, (i) => ["post_tool_call", call(i)]),
      request(ids),
      ["on_session_end", ids],
    ];
  };
  const inChat = (chat, job = false) => ["in_chat", { chat, job }];
  const brake = (words, chat?) => ["brake", { words, chat }];
  const nextTurn = (session_id) => ["pre_llm_call", { session_id, turn_id: "next", user_message: "Go on." }];

  it("shows a chat only its own stops, and lets it close no other", async () => {
    const results = await firePlugin(sandbox, [
      ...stoppedTurn("s0", "cargo build", { platform: "cli" }),
      brake(""),
      ...[inChat("ann"), ...stoppedTurn("s1", "make")],
      ...[inChat("bob"), ...stoppedTurn("s2", "ninja")],
      brake("status", "ann"),
      brake("continue", "eve"),
      brake("continue 0123abcd", "bob"),
      brake("status", ""),
      brake("halt", "bob"),
      brake("", "bob"),
    ]);
    assert.match(results[6], /^Stopped \(\w+\): `cargo build` failed 3 times/);
    const [ann, eve, wrongId, unknown, halted, after] = results.slice(-6);
    assert.match(
      ann,
      /^Stopped \(\w+\): `make` failed 3 times with `error: no rule`\.\nReply with `\/brake answer TEXT`/,
    );
    assert.equal(eve, "Nothing is stopped here.");
    assert.match(wrongId, /No stop here has the id 0123abcd/);
    assert.match(unknown, /cannot tell which chat/);
    assert.match(halted, /stays stopped/);
    assert.match(after, /You stopped the agent/);
    assert.doesNotMatch(ann + wrongId, /cargo/);
  });

  it("shows a job to the chat that it reports to, which can park it and answer its next run", async () => {
    const [run, nextRun] = ["cron_a1_20261224_090000", "cron_a1_20261225_090000"];
    const results = await firePlugin(sandbox, [
      ...[inChat("ann", true), ...stoppedTurn(run, "make", { platform: "cron" })],
      ...[brake(""), brake("", "bob"), brake("", "ann")],
      ...[brake("stop", "ann"), brake("", "ann"), brake("answer Use ninja.", "ann")],
      ["pre_llm_call", { session_id: nextRun, turn_id: "next", user_message: "Build it.", platform: "cron" }],
    ]);
    const [terminal, bob, ann, , parked, answered, turn] = results.slice(-7);
    for (const other of [terminal, bob]) assert.match(other, /Nothing is stopped here/);
    assert.match(ann, /^The job `a1` was stopped \(\w+\): `make` failed/);
    assert.match(parked, /^The job `a1` is parked/);
    assert.match(answered, /next run will get your answer/);
    assert.match(turn.context, /Use ninja\./);
  });

  it("starts the next turn with an answer, which is no new task", async () => {
    const results = await firePlugin(sandbox, [
      ...[inChat("ann"), ...stoppedTurn("s1", "make")],
      brake("answer", "ann"),
      brake("continue but use ninja", "ann"),
      brake("answer Use ninja.\nNot make.", "ann"),
      ["injected", {}],
      nextTurn("s1"),
    ]);
    const [empty, mistaken, answered, [key], turn] = results.slice(-5);
    assert.match(empty, /Add what the agent should do/);
    assert.match(mistaken, /tells the agent what to do/);
    assert.deepEqual([answered, key], ["The agent is going on, with your answer.", "key:ann"]);
    assert.match(turn.context, /answered:\n\nUse ninja\.\nNot make\.$/);
    assert.doesNotMatch(sandbox.read(LOG), /Go on\./);
  });

  it("goes on when the stop is closed from outside the chat", async () => {
    const running = firePlugin(sandbox, [inChat("ann"), ...stoppedTurn("s1", "make"), ["injected", {}]]);
    await until("the turn to end", () => sandbox.read(LOG).includes("turn-end"));
    sandbox.brake("continue", sandbox.status().stops[0].id);
    assert.deepEqual((await running).at(-1), ["key:ann", "I have lifted the stop. Please go on."]);
  });

  it("says so, and keeps the answer, where Hermes lets it start no turn", async () => {
    const events = [inChat("ann"), ...stoppedTurn("s1", "make"), brake("answer Use ninja.", "ann"), nextTurn("s1")];
    const [answered, turn] = (await firePlugin(sandbox, events, "deaf")).slice(-2);
    assert.match(answered, /with your next message/);
    assert.match(turn.context, /Use ninja\./);
  });

  it("tells a chat of a stop in the user's words, with the agent's text as code", async () => {
    const output = "error: `see` MEDIA:/tmp/private.pdf @everyone";
    const results = await firePlugin(sandbox, [inChat("ann"), ...stoppedTurn("s1", "make", { output })]);
    const said = results.at(-2).choices[0].message.content;
    assert.match(said, /Stopped: `make` failed 3 times[^]*\/brake answer TEXT/);
    assert.doesNotMatch(said.replace(/`[^`]*`/g, ""), /MEDIA|@|tool calls|the user/);
  });
});
