import { randomUUID } from "node:crypto";

/** The agent's side of its hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "config.toml": '# Mine\nmodel = "gpt"\n' },
  fails(command, output, sandbox) {
    const id = randomUUID();
    const item = { type: "CommandExecution", id, command, exit_code: 2, aggregated_output: output };
    const lines = [
      { type: "function_call", call_id: id, name: "exec_command" },
      { type: "item_completed", item },
    ];
    const transcript_path = sandbox.write(
      "rollout.jsonl",
      lines.map((payload) => `${JSON.stringify({ payload })}\n`).join(""),
    );
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: id, tool_response: output };
    return [{ hook_event_name: "PostToolUse", transcript_path, ...call }];
  },
  writes: (file, content) => ({
    hook_event_name: "PreToolUse",
    tool_name: "apply_patch",
    tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n${content.replace(/^/gm, "+")}\n*** End Patch` },
  }),
  prompts: (prompt) => [{ hook_event_name: "UserPromptSubmit", prompt }],
  runs: (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
  finishes: (stop_hook_active) => ({ hook_event_name: "Stop", stop_hook_active }),
  endsTurn: (reply, { hook_event_name: event }) =>
    event === "Stop" ? reply?.continue === false : reply?.decision === "block",
};
