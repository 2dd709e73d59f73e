import { join } from "node:path";
import { readText, replaceFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { instructionsFile } from "../../store/settings/instructions-file";

// Claude Code's rules file imports one of ours, which imports the instructions. An edit then arrives with no copying,
// and switching the brake off, or moving the instructions, changes no file of Claude Code's.

export function standingFile(home: Home): string {
  return join(home.root, "claude-rules.md");
}

export function importLine(file: string): string {
  return `@${file.replaceAll("\\", "/").replaceAll(" ", "\\ ")}\n`;
}

export function refreshStandingText(home: Home): void {
  const text = home.config.enabled ? importLine(instructionsFile(home)) : "";
  if (readText(standingFile(home)) !== text) replaceFile(standingFile(home), text);
}
