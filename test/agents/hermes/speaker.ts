const plugin = { platform: "cli", can_end: true };

/** The agent's side of its hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "config.yaml": "# Mine\nmodel: hermes\n" },
  fails: (command, output) => [
    {
      hook_event_name: "post_tool_call",
      tool_name: "terminal",
      tool_input: { command },
      extra: { result: JSON.stringify({ output, exit_code: 2 }) },
      plugin,
    },
    { hook_event_name: "llm_execution", plugin },
  ],
  writes: (path, content) => ({
    hook_event_name: "pre_tool_call",
    tool_name: "write_file",
    tool_input: { path, content },
    plugin,
  }),
  prompts: (user_message) => [
    { hook_event_name: "pre_llm_call", extra: { user_message }, plugin },
    { hook_event_name: "llm_execution", plugin },
  ],
  runs: (command) => ({ hook_event_name: "pre_tool_call", tool_name: "terminal", tool_input: { command }, plugin }),
  finishes: () => ({ hook_event_name: "on_session_end", plugin }),
  endsTurn: (reply) => Boolean(reply?.halt),
};
