// The hooks of Codex and Gemini CLI for one ordinary call with every limit set, on a short and a long transcript.
// Then `brake audit`.
import { appendFileSync } from "node:fs";
import { BRAKE, Sandbox } from "../test/support/sandbox";
import { FORMATS, jsonLines, longSession, success, writeTranscript } from "../test/support/transcripts";
import { medians, report } from "./figures";
import { setEveryLimit } from "./limits";

const [SHORT_MB, LONG_MB] = [0.1, 500];
const HEAP_MB = 16;
const FIRST_ROUND = 1e6;

const AGENTS = {
  codex: {
    settings: ".codex/hooks.json",
    linesBeforeHook: 3,
    payloads: ({ command, output }, n) => {
      const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: `exec-${n}` };
      return { PreToolUse: call, PostToolUse: { ...call, tool_response: output } };
    },
  },
  gemini: {
    settings: ".gemini/settings.json",
    linesBeforeHook: 2,
    payloads: ({ command, output }) => {
      const call = { tool_name: "run_shell_command", tool_input: { command } };
      return { BeforeTool: call, AfterTool: { ...call, tool_response: { llmContent: `Output: ${output}` } } };
    },
  },
};

function oneCall(sandbox, agent, megabytes) {
  const { settings, linesBeforeHook, payloads } = AGENTS[agent];
  const { hooks } = JSON.parse(sandbox.read(settings));
  const session_id = `of-${megabytes}`;
  const transcript_path = writeTranscript(sandbox, agent, session_id, longSession(megabytes));
  return (round) => {
    const step = success(`npm test -- suite-${round}`, `${"✔ a test that passes\n".repeat(40)}${round} passing`);
    const lines = FORMATS[agent].lines({ ...step, tokens: 100 }, FIRST_ROUND + round);
    appendFileSync(transcript_path, jsonLines(lines.slice(0, linesBeforeHook)));
    for (const [hook_event_name, fields] of Object.entries(payloads(step, FIRST_ROUND + round))) {
      const input = JSON.stringify({ session_id, transcript_path, cwd: sandbox.project, hook_event_name, ...fields });
      const { stdout } = sandbox.run("/bin/sh", ["-c", hooks[hook_event_name][0].hooks[0].command], { input });
      if (stdout) throw new Error(`That was no ordinary call: ${stdout}`);
    }
    appendFileSync(transcript_path, jsonLines(lines.slice(linesBeforeHook)));
  };
}

for (const agent of Object.keys(AGENTS)) {
  const sandbox = new Sandbox();
  sandbox.brake("connect", agent);
  setEveryLimit(sandbox);
  const ms = medians(100, {
    bare: () => sandbox.run("node", ["-e", "0"]),
    short: oneCall(sandbox, agent, SHORT_MB),
    long: oneCall(sandbox, agent, LONG_MB),
  });
  if (sandbox.status().fault) throw new Error(sandbox.status().fault);
  report(`${agent}: all hooks of one call`, ms.short, " ms");
  report(`${agent}: against node -e 0`, ms.short / ms.bare, "×", 1.75);
  report(`${agent}: with a transcript of ${LONG_MB} MB`, ms.long / ms.bare, "×", 1.75);
  sandbox.dispose();
}

function audited(megabytes) {
  const sandbox = new Sandbox();
  writeTranscript(sandbox, "claude", "long", longSession(megabytes));
  const peak = sandbox.write("peak.cjs", 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));');
  const run = (...flags) => sandbox.run(process.execPath, [...flags, BRAKE, "audit", "--json"]);
  const started = performance.now();
  const free = run("--require", peak);
  const seconds = (performance.now() - started) / 1000;
  const capped = run(`--max-old-space-size=${HEAP_MB}`);
  sandbox.dispose();
  for (const { stdout, stderr } of [free, capped])
    if (JSON.parse(stdout || "{}").tokens !== 300) throw new Error(`The audit missed the loop: ${stdout}${stderr}`);
  report(`audit of ${megabytes} MB, which also fits a heap of ${HEAP_MB} MB`, seconds, " s");
  report(`audit of ${megabytes} MB: peak resident memory`, Number(free.stderr) / 1024, " MB");
}

for (const megabytes of [1, 100, LONG_MB]) audited(megabytes);
