/** The agent's side of its hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "settings.json": '// Mine\n{ "ui": { "theme": "dark" } }\n' },
  fails: (command, output) => [
    {
      hook_event_name: "PostToolUseFailure",
      tool_name: "run_shell_command",
      tool_input: { command },
      error: `Command: ${command}\nDirectory: (root)\nOutput: ${output}\nError: (none)\nExit Code: 2\nSignal: (none)\nProcess Group PGID: ${process.hrtime.bigint()}`,
    },
    { hook_event_name: "UserPromptSubmit", prompt: "" },
  ],
  writes: (file_path, content) => ({
    hook_event_name: "PreToolUse",
    tool_name: "write_file",
    tool_input: { file_path, content },
  }),
  prompts: (prompt) => [{ hook_event_name: "UserPromptSubmit", prompt, submitted_prompt: prompt }],
  runs: (command) => ({ hook_event_name: "PreToolUse", tool_name: "run_shell_command", tool_input: { command } }),
  finishes: (stop_hook_active) => ({ hook_event_name: "Stop", stop_hook_active }),
  endsTurn: (reply, { hook_event_name }) =>
    hook_event_name === "Stop" ? reply?.continue === false : reply?.decision === "block",
};
