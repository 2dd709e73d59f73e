import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import fc from "fast-check";
import { AGENTS } from "../../src/agents";
import { computerUseOf } from "../../src/agents/hermes/computer-use";
import { messageReader } from "../../src/agents/hermes/state-db";
import { recordingsIn } from "../../src/agents/history/recording";
import { usageIn } from "../../src/agents/history/usage";
import { linesFromEnd } from "../../src/system/reading/tail";
import { closeStop } from "../../src/features/stops/control";
import { Overview } from "../../src/features/status/overview";
import { excerpt } from "../../src/text/excerpt";
import { liftingCommandsIn } from "../../src/shell/self-release";
import { stepOf } from "../../src/brake/classify/step";
import { statusJson, statusLines } from "../../src/cli/status-format";
import { DEFAULT_CONFIG, parseConfig } from "../../src/store/settings/config";
import { decode } from "../../src/system/reading/decode";
import { openHome } from "../../src/store/settings/home";
import { namedActions } from "../../src/store/named/named-actions";
import { logFile } from "../../src/store/sessions/session-log";
import { fuzz, mutatedJson, mutatedText } from "../support/mutations";
import { Sandbox } from "../support/sandbox";
import { call, storeSession } from "../support/aged";
import { failure, FORMATS, jsonLines, success } from "../support/transcripts";

const COMMANDS = mutatedText(
  `cd "a b" && FOO=1 sudo npm test 2>&1 | tail -n 5; brake reset x # why`,
  `python - <<'EOF'\nprint("x")\nEOF\nfor f in $(ls *.c); do bash -c 'cc \${f}'; done`,
);
const OUTPUTS = mutatedText(
  'Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 1\n2 failed, 3 passed in 0.1s',
  "\x1b[31merror\x1b[0m: 401 Unauthorized for https://me:pw@github.com/a at 12:00:01",
);

/** Whatever was read must give the same step when it is read again, and a name that is safe to show on one line. */
function isCall(one) {
  const step = stepOf(one);
  assert.deepEqual(stepOf(structuredClone(one)), step);
  assert.doesNotMatch(step.action, /\p{Cc}/u);
}

describe("fuzzing events and state", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());

  it("reads any command and output into a short, inert step", () =>
    fuzz(fc.tuple(COMMANDS, OUTPUTS, fc.boolean()), ([input, output, ok]) => {
      liftingCommandsIn(input, () => true);
      const { action, failure } = stepOf({ ...call(input, ok), output });
      for (const text of [action, failure?.error ?? "", excerpt(output)]) assert.match(text, /^\P{Cc}{0,200}$/u);
    }));

  for (const { id: agent, hook: adapter } of AGENTS.filter(({ hook }) => hook)) {
    it(`reads any payload of ${agent}`, () => {
      const tool = (tool_name, tool_input) => ({
        tool_name,
        tool_input,
        tool_use_id: "1",
        tool_response: "Exit code 1\nno",
      });
      const tools = [
        ...["Bash", "terminal", "run_shell_command"].map((name) => tool(name, { command: "make" })),
        ...["Edit", "patch", "apply_patch", "replace"].map((name) => tool(name, { file_path: "a", old_string: "b" })),
        tool("computer_use", { action: "click", coordinate: [1, 2] }),
      ];
      const events = {
        claude: ["PreToolUse", "PostToolBatch"],
        codex: ["PreToolUse", "PostToolUse"],
        gemini: ["BeforeAgent", "AfterTool"],
        hermes: ["pre_tool_call", "post_tool_call"],
        copilot: ["PreToolUse", "PostToolUse"],
        opencode: ["before-tool", "step"],
        kilo: ["before-tool", "step"],
        openclaw: ["before-tool", "step"],
        qwen: ["UserPromptSubmit", "PostToolUse", "PostToolBatch"],
        dsh: ["before-tool", "step"],
      };
      const results = { extra: { result: '{"output":"no","exit_code":1}' }, plugin: { pid: 2 }, prompt: "go" };
      const calls = [
        {
          tool: "bash",
          state: { status: "completed", input: { command: "make" }, output: "no", metadata: { exit: 1 } },
        },
        { name: "bash", arguments: { command: "make" }, content: [{ type: "text", text: "no\n[exit code: 1]" }] },
      ];
      const payloads = events[agent].flatMap((hook_event_name) =>
        tools.map((one) => ({ hook_event_name, session_id: "s", ...one, ...results, tool_calls: [one], calls })),
      );
      fuzz(mutatedJson(...payloads), (payload) => {
        if (typeof payload.session_id !== "string" || !payload.session_id) return;
        adapter.read(payload, home)?.calls?.forEach(isCall);
      });
    });
  }

  it("reads any result of computer use", () => {
    const result = {
      width: 800,
      height: 600,
      app: "Mail",
      elements: [{ role: "AXButton", label: "Send" }],
      error: "no",
    };
    fuzz(mutatedJson([{ action: "click", coordinate: [1, 2], app: "Mail" }, result]), ([args, said]) =>
      isCall({ ...call(""), tool: "other", gui: computerUseOf(args, JSON.stringify(said)).gui }),
    );
  });

  it("reads any transcript or trace", () => {
    const steps = [{ prompt: "go" }, failure(), success("ls")];
    const transcripts = Object.values(FORMATS).map(({ opening, lines }) => [
      ...opening("s"),
      ...steps.flatMap((step, n) => lines({ tokens: 100, ...step }, n, "s")),
    ]);
    fuzz(mutatedJson(...transcripts, [{ tool: "shell", input: "make", ok: false, at: 5, output: "no" }]), (records) => {
      // With one sound line, a file that is damaged beyond recognition is still read as a trace.
      const file = sandbox.write("s.jsonl", jsonLines([...records, { type: "turn-end" }]));
      for (const { events, usage } of recordingsIn(file, () => {})) {
        for (const event of [...events].flat()) if (event.type === "call") isCall(event.call);
        if (usage) for (const record of records) usageIn(JSON.stringify(record), usage, {});
      }
    });
  });

  it("reads any rows of Hermes' database", () => {
    const asked = (id, name, args) => ({ id, function: { name, arguments: JSON.stringify(args) } });
    const calls = [asked("a", "terminal", { command: "make" }), asked("b", "computer_use", { action: "click" })];
    const rows = [
      { id: 1, role: "user", content: "go", timestamp: 1 },
      { id: 2, role: "assistant", tool_calls: calls, timestamp: 2 },
      { id: 3, role: "tool", tool_call_id: "a", content: { output: "no", exit_code: 1 }, timestamp: 3 },
      { id: 4, role: "tool", tool_call_id: "b", content: { error: "no" }, timestamp: 4 },
    ];
    const asStored = ([column, value]) => [column, value && typeof value === "object" ? JSON.stringify(value) : value];
    fuzz(mutatedJson(rows), (damaged) => {
      const stored = damaged.map((row) => Object.fromEntries(Object.entries(row ?? {}).map(asStored)));
      for (const event of stored.flatMap(messageReader())) if (event.type === "call") isCall(event.call);
    });
  });

  it("decodes any bytes, and reads any file from its end", () =>
    fuzz(fc.tuple(fc.uint8Array({ size: "medium" }), OUTPUTS), ([bytes, text]) => {
      assert.equal(decode(Buffer.from([0xef, 0xbb, 0xbf, 0x20, ...bytes])), ` ${Buffer.from(bytes)}`);
      const file = sandbox.write("lines", text);
      assert.deepEqual([...linesFromEnd(file)].reverse(), sandbox.read(file).split("\n").filter(Boolean));
    }));

  it("shows a status from any session log", () => {
    const log = storeSession(home, "s", { failures: 3 });
    closeStop(home, log.session.stop.id, { how: "answer", text: "again" });
    storeSession(home, "s", { failures: 3 }).append([{ type: "prompt", text: "go" }]);
    storeSession(home, "s", { failures: 3 });
    const file = logFile(home, log.key);
    const records = sandbox
      .read(file)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    fuzz(mutatedJson(records), (damaged) => {
      rmSync(`${home.state}/checkpoints`, { recursive: true, force: true });
      sandbox.write(file, jsonLines(damaged));
      const status = new Overview(home).status();
      const text = statusLines(status).join("\n");
      assert.doesNotMatch(text, /\[object Object\]|NaN/);
      // Each stop that a program is told of is shown to the user too, with the id that answers it.
      for (const { id } of JSON.parse(statusJson(status)).stops) assert.ok(text.includes(id), `${id} in ${text}`);
    });
  });

  it("reads a whole count, or none, from any counter file", () =>
    fuzz(mutatedText("3\n", '{"agentBrake":1,"name":"x","count":2,"at":5,"kind":"auth"}'), (text) => {
      sandbox.write(`${home.state}/brake/x.json`, text);
      for (const { count } of namedActions(home)) assert.ok(Number.isInteger(count) && count > 0);
    }));

  it("gives every setting a value of its type, whatever config.json holds", () =>
    fuzz(
      mutatedText('// mine\n{ "enabled": true, "holdMinutes": 5, "ignore": ["a*"], "preset": "strict", }'),
      (text) => {
        const { config } = parseConfig(text);
        for (const [key, value] of Object.entries(DEFAULT_CONFIG)) assert.equal(typeof config[key], typeof value);
      },
    ));
});
