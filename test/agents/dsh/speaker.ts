/** The plugin's side of the hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "cordis.patch.yml": "# Mine\r\n- id: bash\r\n  disabled: !!js process.platform === 'win32'" },
  fails: (command, output) => [
    {
      hook_event_name: "step",
      calls: [{ name: "bash", arguments: { command }, content: [{ type: "text", text: `${output}\n[exit code: 2]` }] }],
    },
  ],
  writes: (path, file_text) => ({
    hook_event_name: "before-tool",
    tool_name: "str_replace_editor",
    tool_input: { command: "create", path, file_text },
  }),
  prompts: (text) => [
    { hook_event_name: "prompt", text },
    { hook_event_name: "step", calls: [] },
  ],
  runs: (command) => ({ hook_event_name: "before-tool", tool_name: "bash", tool_input: { command } }),
  finishes: () => ({ hook_event_name: "turn-end", mute: false }),
  endsTurn: (reply) => Boolean(reply?.halt),
};
