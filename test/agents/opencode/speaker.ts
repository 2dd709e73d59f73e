/** The plugin's side of the hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "opencode.jsonc": "// Mine\n{}\n", "plugins/mine.js": "export const Mine = async () => ({});\n" },
  fails: (command, output) => [
    {
      hook_event_name: "step",
      calls: [{ tool: "bash", state: { status: "completed", input: { command }, output, metadata: { exit: 2 } } }],
    },
  ],
  writes: (filePath, content) => ({
    hook_event_name: "before-tool",
    tool_name: "write",
    tool_input: { filePath, content },
  }),
  prompts: (text) => [
    { hook_event_name: "prompt", text },
    { hook_event_name: "step", calls: [] },
  ],
  runs: (command) => ({ hook_event_name: "before-tool", tool_name: "bash", tool_input: { command } }),
  finishes: () => ({ hook_event_name: "turn-end", mute: true }),
  endsTurn: (reply) => Boolean(reply?.halt),
};
