// The hooks of one ordinary call with every limit set, in Copilot CLI and in the agents that we reach through a plugin.
import { Sandbox } from "../test/support/sandbox";
import { medians, report } from "./figures";
import { setEveryLimit } from "./limits";

const ROUNDS = 40;
const plugin = { platform: "cli", can_end: true };

/** What each agent sends: first before the call, and then after it. */
const AGENTS = {
  copilot: (tool_input, output) => [
    { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input },
    {
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input,
      tool_result: { text_result_for_llm: `${output}\n<shellId: 0 completed with exit code 0>` },
    },
  ],
  hermes: (tool_input, output) => [
    { hook_event_name: "pre_tool_call", plugin, tool_name: "terminal", tool_input },
    {
      hook_event_name: "post_tool_call",
      plugin,
      extra: { result: JSON.stringify({ output, exit_code: 0 }) },
      tool_name: "terminal",
      tool_input,
    },
    { hook_event_name: "llm_execution", plugin },
  ],
  opencode: (input, output) => [
    { hook_event_name: "before-tool", tool_name: "bash", tool_input: input },
    {
      hook_event_name: "step",
      calls: [{ tool: "bash", state: { status: "completed", input, output, metadata: { exit: 0 } } }],
    },
  ],
  dsh: (input, text) => [
    { hook_event_name: "before-tool", tool_name: "bash", tool_input: input },
    { hook_event_name: "step", calls: [{ name: "bash", arguments: input, content: [{ type: "text", text }] }] },
  ],
};
/** These go with `--gate`, so the launcher starts Node only if something waits. */
const GATED = ["PreToolUse", "pre_tool_call", "llm_execution", "before-tool"];

function oneCall(sandbox, agent) {
  return (round) => {
    const output = `${"✔ a test that passes\n".repeat(40)}${round} passing`;
    for (const fields of AGENTS[agent]({ command: `npm test -- suite-${round}` }, output)) {
      const input = JSON.stringify({ session_id: "one", cwd: sandbox.project, ...fields });
      const args = ["hook", agent, ...(GATED.includes(fields.hook_event_name) ? ["--gate"] : [])];
      const { stdout } = sandbox.run(sandbox.path(".agent-brake/bin/brake"), args, { input });
      if (stdout) throw new Error(`That was no ordinary call: ${stdout}`);
    }
  };
}

for (const agent of Object.keys(AGENTS)) {
  const sandbox = new Sandbox();
  sandbox.brake("connect", agent);
  setEveryLimit(sandbox);
  const ms = medians(ROUNDS, { bare: () => sandbox.run("node", ["-e", "0"]), hooks: oneCall(sandbox, agent) });
  if (sandbox.status().fault) throw new Error(sandbox.status().fault);
  const [{ calls }] = JSON.parse(sandbox.brake("usage", "--by", "agent", "--json").stdout);
  if (calls !== ROUNDS) throw new Error(`${calls} of ${ROUNDS} calls were counted.`);
  report(`${agent}: all hooks of one call`, ms.hooks, " ms");
  report(`${agent}: with a budget, against node -e 0`, ms.hooks / ms.bare, "×", 1.75);
  sandbox.dispose();
}
