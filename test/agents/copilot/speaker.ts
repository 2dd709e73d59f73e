/** Copilot CLI's side of its hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "settings.json": '// Mine\n{ "theme": "dark" }\n', "hooks/mine.json": '{ "version": 1, "hooks": {} }' },
  fails: (command, output) => [
    {
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command },
      tool_result: { text_result_for_llm: `${output}\n<shellId: 0 completed with exit code 2>` },
    },
  ],
  writes: (path, file_text) => ({ hook_event_name: "PreToolUse", tool_name: "Write", tool_input: { path, file_text } }),
  prompts: (prompt) => [{ hook_event_name: "UserPromptSubmit", prompt }],
  runs: (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
  finishes: (stop_hook_active) => ({ hook_event_name: "Stop", stop_reason: "end_turn", stop_hook_active }),
  /** Before a call, silence lets it reach the request for permission, where the turn is ended. */
  endsTurn: (reply, { hook_event_name: event }) =>
    event === "PreToolUse" ? reply === undefined : reply?.continue === false || reply?.decision === "block",
};
