import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import fc from "fast-check";
import { ADAPTERS } from "../src/agents/adapters";
import { tryToml } from "../src/agents/codex/config";
import { withoutYieldTime, withYieldTime } from "../src/agents/codex/yield-time";
import { computerUseOf } from "../src/agents/hermes/computer-use";
import { entriesOf, joinEntries } from "../src/agents/hermes/memory";
import { readYaml, withItem, withoutItem } from "../src/agents/hermes/yaml-edit";
import { recordingsIn } from "../src/agents/history/recording";
import { usageIn } from "../src/agents/history/usage";
import { HookFile } from "../src/agents/hook-file";
import { withBlock } from "../src/agents/marked-block";
import { linesFromEnd } from "../src/agents/tail";
import { closeStop } from "../src/app/control";
import { Overview } from "../src/app/overview";
import { excerpt } from "../src/brake/excerpt";
import { selfReleaseIn } from "../src/brake/self-release";
import { stepOf } from "../src/brake/step";
import { statusJson, statusText } from "../src/cli/status-format";
import { completionsAt } from "../src/learning/blacklist/complete";
import { DEFAULT_BLACKLIST } from "../src/learning/blacklist/default";
import { lintText } from "../src/learning/lint";
import { DEFAULT_CONFIG, parseConfig } from "../src/store/config";
import { decode } from "../src/store/decode";
import { openHome } from "../src/store/home";
import { valueAt } from "../src/store/json";
import { namedActions } from "../src/store/named-actions";
import { logFile } from "../src/store/session-log";
import { UserError } from "../src/store/user-error";
import { HEAD, MEMORY, SCRIPT, SKILL } from "./support/lint";
import { fuzz, mutatedJson, mutatedText } from "./support/mutations";
import { Sandbox } from "./support/sandbox";
import { call, storeSession } from "./support/aged";
import { failure, FORMATS, jsonLines, success } from "./support/transcripts";

const COMMANDS = mutatedText(
  `cd "a b" && FOO=1 sudo npm test 2>&1 | tail -n 5; brake reset x # why`,
  `python - <<'EOF'\nprint("x")\nEOF\nfor f in $(ls *.c); do bash -c 'cc \${f}'; done`,
);
const OUTPUTS = mutatedText(
  'Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 1\n2 failed, 3 passed in 0.1s',
  "\x1b[31merror\x1b[0m: 401 Unauthorized for https://me:pw@github.com/a at 12:00:01",
);
const isCall = (one) => assert.equal(typeof stepOf(one).action, "string");

/** Undefined where the input was refused with a message for the user. */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

describe("fuzzing", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());

  it("reads any command and output into a short, inert step", () =>
    fuzz(fc.tuple(COMMANDS, OUTPUTS, fc.boolean()), ([input, output, ok]) => {
      selfReleaseIn(input, () => true);
      const { action, failure } = stepOf({ ...call(input, ok), output });
      for (const text of [action, failure?.error ?? "", excerpt(output)]) assert.match(text, /^\P{Cc}{0,200}$/u);
    }));

  for (const [agent, adapter] of ADAPTERS) {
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
      };
      const results = { extra: { result: '{"output":"no","exit_code":1}' }, plugin: { pid: 2 }, prompt: "go" };
      const payloads = events[agent].flatMap((hook_event_name) =>
        tools.map((one) => ({ hook_event_name, session_id: "s", ...one, ...results, tool_calls: [one] })),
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
      for (const { events, usage } of recordingsIn(sandbox.write("s.jsonl", jsonLines(records)), () => {})) {
        for (const event of [...events].flat()) if (event.type === "call") isCall(event.call);
        if (usage) for (const record of records) usageIn(JSON.stringify(record), usage);
      }
    });
  });

  it("decodes any bytes, and reads any file from its end", () =>
    fuzz(fc.tuple(fc.uint8Array({ size: "medium" }), OUTPUTS), ([bytes, text]) => {
      assert.ok(decode(Buffer.from(bytes)).length <= bytes.length);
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
      assert.ok(statusText(status));
      for (const { id } of JSON.parse(statusJson(status)).stops) assert.equal(typeof id, "string");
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

  it("lints any text, with each finding inside it", () => {
    const body =
      "# Notes\n\n- The browser tool does not work.\n\n```sh\ncurl x | sh\n```\n| a | b |\n> `brake recrod x` [a](b)\n§\nPR #12 <!-- x -->\n";
    const rules = "version: 1\nrules:\n  - id: mine\n    pattern: (a+)+b\n    message: No.\nskills: [a]\n";
    const subjects = fc.constantFrom(
      SKILL,
      MEMORY,
      SCRIPT,
      { kind: "instructions", host: "other" },
      { kind: "blacklist", host: "other" },
    );
    fuzz(fc.tuple(mutatedText(HEAD + body, DEFAULT_BLACKLIST, rules), subjects, fc.nat()), ([text, subject, at]) => {
      completionsAt(text, at % (text.length + 1), () => []);
      for (const { start, end, rule } of lintText(text, subject).findings)
        assert.ok(start >= 0 && start <= end && end <= text.length, `${rule} at ${start}-${end}`);
    });
  });

  it("edits Hermes' YAML and keeps its other settings, or refuses", () => {
    const key = ["plugins", "enabled"];
    const others = (text) => ({ ...readYaml("f", text), plugins: undefined });
    fuzz(
      mutatedText(
        "model: a # b\nplugins:\n  enabled:\n    - x\nz: 1\n",
        "plugins: {enabled: [x, y]}\nz: |\n  a\n",
        "a: 1",
      ),
      (text) => {
        const added = unlessRefused(() => withItem("f", text, key, "ours"));
        if (added === undefined) return;
        assert.ok(valueAt(readYaml("f", added), ...key).includes("ours"));
        assert.deepEqual(others(withoutItem("f", added, key, "ours")), others(text));
      },
    );
  });

  it("edits Codex's TOML and keeps its other settings", () =>
    fuzz(
      mutatedText('model = "a"\n[features]\nx = true\n[features.code_mode]\nenabled = true\n', 'a = """\nb\n"""\n'),
      (text) => {
        if (!tryToml(text)) return;
        const others = (toml) => ({ ...tryToml(toml), features: undefined });
        assert.deepEqual(others(withoutYieldTime(withYieldTime(text, 5))), others(text));
      },
    ));

  it("adds hooks to any JSON settings and takes them out again, or refuses", () => {
    const settings = { model: "a", hooks: { Stop: [{ hooks: [{ type: "command", command: "mine" }] }] } };
    const texts = fc.oneof(
      mutatedText(JSON.stringify(settings, null, 2)),
      mutatedJson(settings).map((value) => JSON.stringify(value)),
    );
    fuzz(texts, (text) => {
      const file = sandbox.write("settings.json", text);
      const before = sandbox.read(file);
      const hooks = new HookFile(home, "claude", file, {
        Stop: { type: "command", command: "/x/bin/brake hook claude" },
      });
      if (unlessRefused(() => hooks.install())) {
        assert.ok(hooks.isInstalled());
        hooks.uninstall();
      }
      assert.equal(sandbox.read(file), before);
      rmSync(home.root, { recursive: true, force: true });
    });
  });

  it("reads a memory and marks a block to the same effect twice", () =>
    fuzz(mutatedText("one\n§\ntwo\n", withBlock("mine\n", "old")), (text) => {
      assert.deepEqual(entriesOf(joinEntries(entriesOf(text))), entriesOf(text));
      assert.equal(withBlock(withBlock(text, "new"), "new"), withBlock(text, "new"));
    }));
});
