/** The agent's side of its hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "settings.json": '// Mine\n{ "theme": "dark" }\n' },
  fails: (command, output) => [
    {
      hook_event_name: "AfterTool",
      tool_name: "run_shell_command",
      tool_input: { command },
      tool_response: { llmContent: `Output: ${output}\nExit Code: 2` },
    },
  ],
  writes: (file_path, content) => ({
    hook_event_name: "BeforeTool",
    tool_name: "write_file",
    tool_input: { file_path, content },
  }),
  prompts: (prompt) => [{ hook_event_name: "BeforeAgent", prompt }],
  runs: (command) => ({ hook_event_name: "BeforeTool", tool_name: "run_shell_command", tool_input: { command } }),
  finishes: (stop_hook_active) => ({ hook_event_name: "AfterAgent", stop_hook_active }),
  endsTurn: (reply) => reply?.continue === false,
};
