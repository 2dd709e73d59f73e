import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";

const START = Date.parse("2026-03-02T09:00:00Z");
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

describe("Copilot's history", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const loops = () =>
    JSON.parse(sandbox.brake("audit", "--json").stdout).looped.flatMap(({ agent, loops }) =>
      loops.map(({ action, count, tokens }) => [agent, action, count, tokens ?? null]),
    );

  describe("of Copilot CLI", () => {
    function write(results) {
      const step = (result, i) => [
        ["session.usage_record", { usage: { inputTokens: 90, cacheReadTokens: 40, outputTokens: 10 } }],
        ["assistant.message", { messageId: `m${i}`, toolRequests: [{ toolCallId: `c${i}` }] }],
        ["tool.execution_start", { toolCallId: `c${i}`, toolName: "bash", arguments: { command: "make" } }],
        ["tool.execution_complete", { toolCallId: `c${i}`, ...result }],
      ];
      const records = [
        ["session.start", { sessionId: "one" }],
        ["user.message", { content: "Fix it." }],
        ...results.flatMap(step),
      ];
      const stamped = records.map(([type, data], i) => ({ type, data, id: i, timestamp: new Date(START + i * 1000) }));
      sandbox.write(".copilot/session-state/one/events.jsonl", jsonLines(stamped));
    }
    const ended = (ending) => ({ success: true, result: { content: `error: no linker\n${ending}` } });

    it("has a loop with its tokens, whatever the shell's id, the release's wording and a hook's addition", () => {
      const hint = '\n\nTool "bash" succeeded. Additional guidance from postToolUse hooks:\nTry something else.';
      const endings = [
        "<shellId: 0 completed with exit code 2>",
        `<shellId: 1 completed with exit code 2>${hint}`,
        "<exited with exit code 2>",
      ];
      write(endings.map(ended));
      assert.deepEqual(loops(), [["copilot", "make", 3, 300]]);
    });

    it("has a loop in a command that is refused again and again", () => {
      write(times(5, { success: false, error: { message: "No.", code: "denied" } }));
      assert.equal(loops().length, 1);
    });
  });

  describe("of VS Code's chat", () => {
    const FILE = ".config/Code/User/workspaceStorage/w1/chatSessions/one";
    const shown = (i, exitCode) => ({
      toolId: "run_in_terminal",
      toolCallId: `c${i}`,
      toolSpecificData: {
        commandLine: { original: "make" },
        terminalCommandState: { exitCode, timestamp: START + i * 1000 },
        terminalCommandOutput: { text: "no linker\u001b[?2004h" },
      },
    });
    const request = { timestamp: START, message: { text: "Fix it." }, response: [] };

    it("has the commands of a turn that was cancelled, as the patches leave them", () => {
      const patches = [
        { kind: 0, v: { sessionId: "one", requests: [] } },
        { kind: 2, k: ["requests"], v: [request] },
        { kind: 2, k: ["requests", 0, "response"], v: [shown(0, 2), shown(9, 0)] },
        { kind: 2, k: ["requests", 0, "response"], i: 1, v: [shown(1, 2), shown(2, 2), shown(3, -1)] },
      ];
      sandbox.write(`${FILE}.jsonl`, jsonLines(patches));
      assert.deepEqual(loops(), [["copilot", "make", 3, null]]);
      const transcript = sandbox.write(`${FILE}/../../GitHub.copilot-chat/transcripts/one.jsonl`, "");
      assert.equal(JSON.parse(sandbox.brake("replay", "--json", transcript).stdout).stops.length, 1);
    });

    it("has the other tools of a finished turn, also in the older format of one document", () => {
      const call = (i) => ({ id: `c${i}__vscode-1`, name: "list_dir", arguments: '{"path":"absent"}' });
      const result = {
        content: [{ value: { node: { children: [{ text: "ERROR while calling tool: no such folder" }] } } }],
      };
      const metadata = {
        toolCallRounds: times(3, (i) => ({ id: `r${i}`, timestamp: START + i * 1000, toolCalls: [call(i)] })),
        toolCallResults: Object.fromEntries(times(3, (i) => [call(i).id, result])),
      };
      sandbox.write(
        `${FILE}.json`,
        JSON.stringify({ sessionId: "one", requests: [{ ...request, result: { metadata } }] }),
      );
      assert.deepEqual(loops(), [["copilot", "list_dir absent", 3, null]]);
    });

    it("names a file that is no chat", () => {
      const { stderr } = sandbox.brake("replay", sandbox.write(`${FILE}.jsonl`, "{}\n"));
      assert.match(stderr, /not a chat as VS Code saves it/);
    });
  });
});
