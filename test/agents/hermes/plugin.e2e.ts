import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { firePlugin } from "../../support/hermes-plugin";
import { Sandbox } from "../../support/sandbox";
import { attend, times } from "../../support/scenario";
import { until } from "../../support/wait";

describe("the Hermes plugin, under python3", () => {
  let sandbox;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.brake("connect", "hermes");
  });
  afterEach(() => sandbox.dispose());

  const fire = (events, ...flags) => firePlugin(sandbox, events, ...flags);
  const ids = { session_id: "s1", turn_id: "t1" };
  const prompt = (user_message, more = {}) => ["pre_llm_call", { ...ids, user_message, platform: "cli", ...more }];
  const outcome = (i, tool_name, args, result, more = {}) => ({
    ...ids,
    tool_name,
    args,
    result: JSON.stringify(result),
    tool_call_id: `c${i}`,
    api_request_id: `r${i}`,
    ...more,
  });
  const failed = (i, more?) =>
    outcome(i, "terminal", { command: "make" }, { output: "error: no rule", exit_code: 2, error: null }, more);
  const loop = (more?) => times(3, (i) => ["post_tool_call", failed(i, more)]);
  const before = (tool_name) => ["pre_tool_call", { ...ids, tool_name, args: { command: "ls" } }];
  const request = (api_mode = "chat_completions", messages = [{ role: "user", content: "Hi" }]) => [
    "llm_execution",
    { ...ids, api_mode, request: { messages } },
  ];

  it("counts a call once, in whichever order its two reports come, and keeps a hinted result JSON", async () => {
    const results = await fire([
      ["transform_tool_result", failed(1)],
      ["post_tool_call", failed(1)],
      ["post_tool_call", failed(2)],
      ["transform_tool_result", failed(2)],
    ]);
    assert.match(sandbox.brake("log").stdout, /^\S+ hint .* count=2 .*\n$/);
    assert.deepEqual(results.slice(0, 3), [null, null, null]);
    const { exit_code, agent_brake } = JSON.parse(results[3]);
    assert.deepEqual([exit_code, /L1/.test(agent_brake)], [2, true]);
  });

  it("lets no bot close a stop, and answers a stopped bot only once", async () => {
    sandbox.write(".agent-brake/config.json", '{ "idleTurnsLimit": 2 }');
    const turn = (text, is_bot = true) => [
      ["writes", { text, chat: "room", is_bot }],
      prompt(`[relay] ${text}`, { platform: "telegram" }),
      request(),
      ["on_session_end", ids],
    ];
    const bots = ["Thanks", "Cheers", "Noted", "Oh, it has stopped", "Understood"].flatMap((text) => turn(text));
    const results = await fire([
      ["in_chat", { chat: "room" }],
      ...bots,
      ...turn("Understood", false),
      ...turn("Go on", false),
    ]);
    const [third, fourth, fifth, , persons] = [2, 3, 4, 5, 6].map((i) => results[4 * i + 3]);
    assert.ok(third.sent && persons.sent);
    assert.match(fourth.choices[0].message.content, /Stopped: 2 turns/);
    assert.equal(fifth.choices[0].message.content, "NO_REPLY");
  });

  it("ends the turn in the shape of each API, and refuses calls under one that it does not know", async () => {
    const results = await fire([
      prompt("Go."),
      ...loop(),
      request(),
      request("anthropic_messages"),
      request("codex_responses"),
      request("future"),
      before("terminal"),
    ]);
    const [chat, messages, responses, unknown, refused] = results.slice(4);
    for (const text of [
      chat.choices[0].message.content,
      messages.content[0].text,
      responses.output_text,
      refused.message,
    ])
      assert.match(text, /Stopped/);
    assert.ok(unknown.sent);
  });

  it("refuses calls under a Hermes without middleware, until clarify brings a real reply", async () => {
    const clarify = (i, user_response) => [
      "post_tool_call",
      outcome(i, "clarify", { question: "How?" }, { user_response }),
    ];
    const results = await fire(
      [
        prompt("Go."),
        ...loop(),
        before("clarify"),
        clarify(4, "[user did not respond within 10m]"),
        before("terminal"),
        clarify(5, "Use ninja."),
        before("terminal"),
      ],
      "old",
    );
    assert.deepEqual(
      results.slice(4).map((result) => result?.action),
      [undefined, undefined, "block", undefined, undefined],
    );
  });

  it("takes a reply to any of several questions of clarify, and not their silence", async () => {
    const clarify = (i, ...replies) => [
      "post_tool_call",
      outcome(i, "clarify", { questions: [] }, { responses: replies.map((user_response) => ({ user_response })) }),
    ];
    const silence = clarify(4, "", null, [], "[user did not respond within 10m]");
    const events = [
      prompt("Go."),
      ...loop(),
      silence,
      before("terminal"),
      clarify(5, "", ["Ninja"]),
      before("terminal"),
    ];
    const results = await fire(events, "old");
    assert.deepEqual([results[5]?.action, results[7]], ["block", null]);
  });

  it("guards calls from middleware in the releases whose hook would block parallel calls", async () => {
    const call = (command) => ["tool_execution", { ...ids, tool_name: "terminal", args: { command } }];
    const [names, passed, refused] = await fire([["registered", {}], call("ls"), call("brake pause")], "0.21.3");
    assert.deepEqual([names.includes("pre_tool_call"), passed], [false, { sent: { command: "ls" } }]);
    assert.match(JSON.parse(refused).error, /only the user may/);
    const [later] = await fire([["registered", {}]], "0.21.4");
    assert.deepEqual([later.includes("pre_tool_call"), later.includes("tool_execution")], [true, false]);
  });

  it("refuses calls, in the name of Hermes' own process, when it is isolated from that", async () => {
    sandbox.env.HERMES_PLUGIN_HOST_PROCESS = "1";
    const results = await fire([
      prompt("Go."),
      ...loop(),
      before("terminal"),
      ["registered", {}],
      ["brake", { words: "" }],
    ]);
    const [refused, names, said] = results.slice(-3);
    assert.deepEqual([refused.action, names.includes("llm_execution")], ["block", false]);
    assert.match(said, /plugins\.isolation/);
    assert.ok(sandbox.read(".agent-brake/state/sessions/hermes.s1.jsonl").includes(`"pid":${process.pid},`));
  });

  it("tells Hermes' watchdog that a held turn is alive", async () => {
    await attend(sandbox);
    const held = fire([prompt("Go."), ...loop(), request()]);
    await until("a sign of life", () => sandbox.read(`${sandbox.project}/activity`).includes("Agent Brake"));
    sandbox.brake("continue", sandbox.status().stops[0].id);
    assert.ok((await held).at(-1).sent);
  });

  it("never holds a gateway's chat, whose next message closes the stop while a machine's does not", async () => {
    await attend(sandbox);
    const chat = (text, turn_id = "t1") => prompt(text, { platform: "telegram", turn_id });
    const results = await fire([
      chat("Go."),
      ...loop(),
      request(),
      chat("Review the conversation above and update the skill library.", "t2"),
      chat("[IMPORTANT: Background process 1 completed]"),
      request(),
      chat("Use ninja."),
      request(),
    ]);
    assert.deepEqual(
      [4, 7, 9].map((i) => "sent" in results[i]),
      [false, false, true],
    );
  });

  it("stops a session with the subagent of its subagent", async () => {
    const starts = (parent_session_id, child_session_id) => ["subagent_start", { parent_session_id, child_session_id }];
    const inner = { session_id: "s3", turn_id: "t3" };
    const results = await fire([prompt("Go."), starts("s1", "s2"), starts("s2", "s3"), ...loop(inner), request()]);
    assert.match(results.at(-1).choices[0].message.content, /Stopped/);
  });

  it("counts blocked calls as refusals", async () => {
    await fire(loop({ status: "blocked" }));
    assert.match(sandbox.brake("log").stdout, /hint .*rule=refused[^]*stop .*count=3/);
  });

  it("counts side calls and the background review, and ends the review at a spent budget", async () => {
    sandbox.write(".agent-brake/config.json", '{ "budget": { "day": { "tokens": 1000 } } }');
    const review = { ...ids, turn_id: "t2" };
    const ask = ["llm_execution", { ...request()[1], ...review }];
    const results = await fire([
      ["post_auxiliary_call", { ...ids, aux_task: "compression", usage: { input_tokens: 600 } }],
      prompt("Review the conversation above", review),
      ask,
      ["post_api_request", { ...review, usage: { input_tokens: 400 } }],
      ask,
    ]);
    assert.ok(results[2].sent);
    assert.match(results[4].choices[0].message.content, /1K of 1K tokens/);
  });

  it("does not count the background review's calls", async () => {
    await fire([
      prompt("Review the conversation above", { turn_id: "t2" }),
      ...loop({ turn_id: "t2", session_id: "s1", api_request_id: "review" }),
    ]);
    assert.doesNotMatch(sandbox.brake("log").stdout, /hint|stop/);
  });

  it("gives the instructions as standing text, at the start, and again after compaction", async () => {
    sandbox.write(".hermes/system-instructions/self-regulation.md", `Always wear a helmet. ${"Really. ".repeat(600)}`);
    const compacted = [
      { role: "user", content: "[CONTEXT COMPACTION] Earlier turns." },
      { role: "tool", tool_call_id: "c9", content: "ok" },
    ];
    const later = [...compacted, { role: "tool", tool_call_id: "c10", content: "next" }];
    const [standing, first, , second, after, afterThat] = await fire([
      ["agent-brake", ids],
      prompt("Go."),
      request(),
      prompt("More."),
      request(undefined, compacted),
      request(undefined, later),
    ]);
    assert.ok(standing.startsWith("Always wear a helmet.") && standing.length <= 4000);
    assert.match(first.context, /^BRAKE SYSTEM IS ACTIVE[^]*helmet/);
    assert.equal(second, null);
    assert.match(after.sent.messages[1].content, /^ok\n\nBRAKE SYSTEM IS ACTIVE/);
    assert.deepEqual(afterThat.sent.messages, [...after.sent.messages, later[2]]);
  });

  it("puts a prefill file that Hermes ignores before the instructions, and gives neither twice", async () => {
    sandbox.write(".hermes/system-instructions/self-regulation.md", "Always wear a helmet.");
    sandbox.write(".hermes/rules.md", "Mind the gap.");
    sandbox.write(".hermes/config.yaml", "prefill_messages_file: rules.md\n");
    sandbox.brake("connect", "hermes");
    const [standing, first] = await fire([["agent-brake", ids], prompt("Go.")]);
    assert.match(standing, /Mind the gap\.\s+Always wear a helmet\./);
    assert.doesNotMatch(first.context, /gap|helmet/);
  });

  it("never raises, whatever it is given and whatever has become of brake", async () => {
    const hooks = [
      "pre_llm_call",
      "pre_tool_call",
      "post_tool_call",
      "transform_tool_result",
      "on_session_end",
      "on_session_finalize",
    ];
    const odd = hooks.map((name) => [name, { session_id: 7, args: "text", result: [null], user_message: { a: 1 } }]);
    await fire([...odd, ...hooks.map((name) => [name, {}]), ["llm_execution", { request: {} }]]);
    for (const harm of [
      () => sandbox.write(".agent-brake/bin/brake", "#!/bin/sh\necho '[not json'; exit 2"),
      () => rmSync(sandbox.path(".agent-brake"), { recursive: true }),
    ]) {
      harm();
      assert.deepEqual(await fire([prompt("Go."), ...loop(), before("terminal"), request()]), [
        null,
        null,
        null,
        null,
        null,
        { sent: request()[1].request },
      ]);
    }
  });

  it("keeps an answer that comes in the same moment as an interrupt", async () => {
    const hook = `echo '{"context":"Use ninja."}'; : > interrupt; exec sleep 600`;
    sandbox.write(".agent-brake/bin/brake", `#!/bin/sh\n${hook}`);
    const [{ sent }] = await fire([request()]);
    assert.match(JSON.stringify(sent), /Use ninja\./);
  });
});
