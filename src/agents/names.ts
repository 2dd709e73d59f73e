const NAMES: Readonly<Record<string, string>> = {
  hermes: "Hermes",
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  demo: "Demo agent",
  terminal: "Terminal agent",
};

/** What people call the agent with this id. */
export function agentName(id: string): string {
  return Object.hasOwn(NAMES, id) ? (NAMES[id] ?? id) : "Agent";
}
