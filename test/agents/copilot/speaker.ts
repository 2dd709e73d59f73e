/** Copilot CLI's side of its hook protocol, for the contract test. */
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
};
