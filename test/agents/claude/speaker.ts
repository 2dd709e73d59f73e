import { randomUUID } from "node:crypto";

/** The agent's side of its hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "settings.json": '{\r\n\t"model": "opus"\r\n}' },
  fails: (command, output) => [
    {
      hook_event_name: "PostToolBatch",
      tool_calls: [
        {
          tool_name: "Bash",
          tool_input: { command },
          tool_use_id: randomUUID(),
          tool_response: `Exit code 2\n${output}`,
        },
      ],
    },
  ],
  writes: (file_path, content) => ({
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { file_path, content },
  }),
  prompts: (prompt) => [{ hook_event_name: "UserPromptSubmit", prompt }],
  runs: (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
  finishes: (stop_hook_active) => ({ hook_event_name: "Stop", stop_hook_active }),
  endsTurn: (reply) => reply?.continue === false,
};
