const plugin = { platform: "cli", can_end: true };

/** The agent's side of its hook protocol, for the contract test. */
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
};
