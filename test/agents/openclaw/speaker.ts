const before = (tool_name, tool_input) => ({ hook_event_name: "before-tool", tool_name, tool_input });

/** The plugin's side of the hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "openclaw.json": "// Mine\n{ gateway: { mode: 'local' }, plugins: { allow: ['mine'] }, }\n" },
  fails: (command, text) => [
    { hook_event_name: "step", calls: [{ name: "exec", args: { command }, text, status: "completed", exitCode: 2 }] },
  ],
  writes: (path, content) => before("write", { path, content }),
  prompts: (text) => [{ hook_event_name: "prompt", text, can: { endTurn: true } }],
  runs: (command) => before("exec", { command }),
  finishes: () => ({ hook_event_name: "turn-end", mute: true }),
  endsTurn: (reply) => Boolean(reply?.halt),
};
