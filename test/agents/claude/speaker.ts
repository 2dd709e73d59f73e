import { randomUUID } from "node:crypto";

/** The agent's side of its hook protocol, for the contract test. */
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
};
