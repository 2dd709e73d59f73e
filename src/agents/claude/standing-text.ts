import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readText, refreshFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { ownInstructions, instructionsFile } from "../../store/settings/instructions-file";
import { claudeFolder } from "./folder";
import { defaultInstructions } from "../../brake/instructions";

// Claude Code's rules file imports one of ours, which holds the default instructions or imports the user's own. Switching
// the brake off, or moving the instructions, then changes no file of Claude Code's.

export function rulesFile(home: Home): string {
  return join(claudeFolder(home), "rules", "agent-brake.md");
}

export function standingFile(home: Home): string {
  return join(home.root, "claude-rules.md");
}

export function importLine(file: string): string {
  return `@${file.replaceAll("\\", "/").replaceAll(" ", "\\ ")}\n`;
}

function standingText(home: Home): string {
  if (!home.config.enabled) return "";
  const own = ownInstructions(home);
  if (own === undefined) return defaultInstructions(home.config, {});
  // Claude Code would read UTF-16 as if it were UTF-8.
  return isUtf8(readFileSync(instructionsFile(home))) ? importLine(instructionsFile(home)) : `${own}\n`;
}

export function refreshStandingText(home: Home): void {
  refreshFile(standingFile(home), standingText(home));
}

/** False if the user has taken our rules file away. */
export function hasStandingText(home: Home): boolean {
  return readText(rulesFile(home))?.includes(importLine(standingFile(home))) ?? false;
}
