const facts = { platform: "cli", can_end: true };
const step = { hook_event_name: "step", ...facts };
const before = (tool_name, tool_input) => ({ hook_event_name: "before-tool", ...facts, tool_name, tool_input });

/** The plugin's side of the hook protocol, for the tests that cover every agent. */
export const speaker = {
  ownFiles: { "config.yaml": "# Mine\nmodel: hermes\n" },
  fails: (command, output) => [
    {
      hook_event_name: "after-tool",
      ...facts,
      calls: [{ name: "terminal", args: { command }, result: JSON.stringify({ output, exit_code: 2 }) }],
    },
    step,
  ],
  writes: (path, content) => before("write_file", { path, content }),
  prompts: (text) => [{ hook_event_name: "prompt", ...facts, text }, step],
  runs: (command) => before("terminal", { command }),
  finishes: () => ({ hook_event_name: "turn-end", ...facts, mute: true }),
  endsTurn: (reply) => Boolean(reply?.halt),
};
