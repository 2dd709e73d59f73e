import { join } from "node:path";
import { expandTilde, type Home } from "../store/settings/home";

// Each agent's own folder, as its environment variable may have moved it.

function moved({ env, user }: Home, variable: string, usual: string): string {
  return expandTilde(env[variable]?.trim() || usual, user);
}

export function claudeFolder(home: Home): string {
  return moved(home, "CLAUDE_CONFIG_DIR", "~/.claude");
}

export function codexFolder(home: Home): string {
  return moved(home, "CODEX_HOME", "~/.codex");
}

export function geminiFolder(home: Home): string {
  return join(moved(home, "GEMINI_CLI_HOME", "~"), ".gemini");
}

export function agentHomes(home: Home): Record<"hermes" | "claude" | "codex" | "gemini", string> {
  return { hermes: home.hermes, claude: claudeFolder(home), codex: codexFolder(home), gemini: geminiFolder(home) };
}
