// What makes a call that is about to run worth a closer look. The launcher looks for these in the payload without
// starting Node, so they are plain text, and an ordinary call has none of them.

/** Tools whose every call is of interest. */
export const TOOLS = ["computer_use", "skill_manage", "skill_view", "memory", "Skill", "activate_skill", "save_memory"];

/** Text in a call's arguments that may mean a skill, a memory, or our own settings. */
export const LEARNING_TEXTS = [
  ...["skills/", "SKILL.md", "memory/", "memories/", "MEMORY.md", ".claude/rules/"],
  ...["AGENTS.", "CLAUDE.", "GEMINI.md", "HERMES.md", ".hermes.md", "instructions.md"],
  ...["blacklist.yaml", ".agent-brake", "BRAKE_HOME"],
];
