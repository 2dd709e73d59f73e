import assert from "node:assert/strict";
import { recordingsIn } from "../../../src/agents/history/recording";
import { Sandbox } from "../../support/sandbox";

describe("transcripts as other releases write them", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const save = (lines) =>
    sandbox.write("t.jsonl", lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"));
  const callsIn = (lines) => {
    const calls = [];
    for (const { events } of recordingsIn(save(lines), ({ message }) => assert.fail(message)))
      for (const { call, subagent } of [...events].flat().filter(({ type }) => type === "call"))
        calls.push(
          [subagent, call.input || call.name, call.cancelled ? "cancelled" : (call.exitCode ?? call.ok), call.output]
            .filter((part) => part !== undefined)
            .join(" | "),
        );
    return calls;
  };

  describe("Codex", () => {
    const opening = { type: "session_meta", payload: { id: "s" } };
    const exchange = (call_id, name, input, output, ...between) =>
      [
        { type: "function_call", call_id, name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
        ...between,
        {
          type: "function_call_output",
          call_id,
          output: Array.isArray(output) ? output.map((text) => ({ text })) : output,
        },
      ].map((payload) => ({ payload }));
    const DONE = "Script completed\nOutput:\n";

    it("has a command whose exit code comes with a later look", () => {
      const lines = [
        opening,
        ...exchange("a", "exec_command", { cmd: "make" }, "Process running with session ID 7\nOutput:\nbuilding; "),
        ...exchange("b", "write_stdin", { session_id: 7 }, "Process exited with code 2\nOutput:\nno linker"),
      ];
      assert.deepEqual(callsIn(lines), ["make | 2 | building; no linker"]);
    });

    it("has the commands of scripts, with what is known of their ends", () => {
      const both = `await Promise.all([tools.exec_command({cmd: "echo \\"a\\""}), tools.exec_command({cmd: 'make'})])`;
      const ended = JSON.stringify({ exit_code: 2, output: "no linker" });
      const lines = [
        opening,
        ...exchange("a", "exec", both, [DONE, "a", JSON.stringify({ session_id: 7, output: "" })]),
        ...exchange("b", "exec", "text(await tools.write_stdin({session_id: 7}))", "Script running with cell ID 3\n"),
        ...exchange("c", "wait", { cell_id: "3" }, [DONE, ended]),
      ];
      assert.deepEqual(callsIn(lines), ['echo "a" | true | a', "make | 2 | no linker"]);
    });

    it("counts a script's command once where it has an item too", () => {
      const item = { id: "exec-1", type: "CommandExecution", command: "make", exit_code: 2, aggregated_output: "no" };
      const script = 'tools.exec_command({cmd: "make"})';
      const lines = exchange("a", "exec", script, [DONE, "no"], { type: "item_completed", item });
      assert.deepEqual(callsIn([opening, ...lines]), ["make | 2 | no"]);
    });

    it("has an MCP tool's error as a failure", () => {
      const end = (call_id, result) => ({
        type: "mcp_tool_call_end",
        call_id,
        invocation: { server: "git", tool: "pr" },
        result,
      });
      const lines = [
        opening,
        ...exchange("a", "pr", {}, "403", end("a", { Ok: { content: [{ text: "403" }], isError: true } })),
        ...exchange("b", "pr", {}, "gone", end("b", { Err: "gone" })),
      ];
      assert.deepEqual(
        callsIn(lines).map((call) => call.replace(/^.*? \| /, "")),
        ["false | 403", "false | gone"],
      );
    });
  });

  describe("Claude Code", () => {
    const exchange = (id, content) => [
      {
        type: "assistant",
        uuid: `${id}1`,
        sessionId: "s",
        message: { content: [{ type: "tool_use", id, name: "Bash", input: { command: "make" } }] },
      },
      {
        type: "user",
        uuid: `${id}2`,
        sessionId: "s",
        message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error: true }] },
      },
    ];
    const failed = exchange("a", "Exit code 2\nno }{ linker");

    it("takes a hook's refusal and an interruption for no failures", () => {
      const lines = [
        ...exchange("a", "Hook PreToolUse:Bash denied this tool"),
        ...exchange("b", "Exit code 137\n[Request interrupted by user for tool use]"),
      ];
      assert.deepEqual(
        callsIn(lines).map((call) => call.split(" | ")[1]),
        ["cancelled", "cancelled"],
      );
    });

    it("reads two records on one line, and a repeated record once", () => {
      const glued = `${JSON.stringify(failed[1])}{"type":"summary"}`;
      assert.deepEqual(callsIn([failed[0], glued, ...failed]), ["make | 2 | no }{ linker"]);
    });

    it("reads a subagent's calls out of progress records", () => {
      const wrapped = failed.map((message) => ({
        type: "progress",
        uuid: "p",
        sessionId: "s",
        data: { type: "agent_progress", agentId: "helper", message },
      }));
      assert.deepEqual(callsIn(wrapped), ["helper | make | 2 | no }{ linker"]);
    });
  });

  it("are not said to be free of loops if no call was found in them", () => {
    sandbox.write(".codex/sessions/rollout-a.jsonl", '{"type":"session_meta","payload":{"id":"a"}}\n');
    sandbox.write(".codex/sessions/rollout-b.jsonl", '{"kind":"next year","tool_use":"make"}\n');
    const { stdout } = sandbox.brake("audit");
    assert.match(stdout, /No tool call was found in 1 of them[^]*rollout-b.jsonl: it is not a transcript/);
    assert.doesNotMatch(stdout, /looped/);
  });

  it("gives one message for a file of another kind", () => {
    const { status, stderr } = sandbox.brake("replay", save(Array(50).fill({ event: "tick" })));
    assert.equal(status, 1);
    assert.match(stderr, /^brake: \S+ it is not a transcript that we know, nor a trace \(line 1: .*\)\n$/);
  });
});
