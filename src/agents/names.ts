/** Agents that we see only through their VS Code terminal, and so can neither hint nor hold. */
const IN_TERMINAL = new Map([
  ["copilot", "Copilot"],
  ["cline", "Cline"],
  ["roo", "Roo Code"],
  ["terminal", "Terminal agent"],
]);

const NAMES = new Map([
  ["hermes", "Hermes"],
  ["claude", "Claude Code"],
  ["codex", "Codex"],
  ["gemini", "Gemini CLI"],
  ["demo", "Demo agent"],
  ...IN_TERMINAL,
]);

/** What people call the agent with this id. */
export function agentName(id: string): string {
  return NAMES.get(id) ?? "Agent";
}

export function isTerminalAgent(id: string): boolean {
  return IN_TERMINAL.has(id);
}
