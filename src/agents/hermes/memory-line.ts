import { join } from "node:path";
import type { Home } from "../../store/home";
import { asNumber, asObject, type JsonObject } from "../../store/json";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../user-files";

const LINE = "Agent Brake is on: when an action keeps failing, stop and ask the user. Report each failure at once.";
const SEPARATOR = "\n§\n";
const DEFAULT_LIMIT = 2200;

function memoryFile(hermes: string): string {
  return join(hermes, "memories", "MEMORY.md");
}

/** Returns what to tell the user. */
export function addMemoryLine(home: Home, hermes: string, config: JsonObject): string {
  const file = memoryFile(hermes);
  const old = readUserFile(file)?.trimEnd() ?? "";
  const text = old.includes(LINE) ? old : [old, LINE].filter(Boolean).join(SEPARATOR);
  const limit = asNumber(asObject(config.memory)?.memory_char_limit) ?? DEFAULT_LIMIT;
  if (Array.from(text).length > limit)
    return `${file} is too full for our line (${limit} characters), and was left as it is.`;
  changeUserFile(home, file, text);
  return `${file} has one line about the brake.`;
}

export function removeMemoryLine(home: Home, hermes: string): void {
  restoreUserFile(home, memoryFile(hermes), (text) => {
    if (!text.includes(LINE)) return text;
    return text
      .split(/\r?\n§\r?\n/)
      .filter((entry) => entry.trim() !== LINE)
      .join(SEPARATOR);
  });
  removeIfEmpty(join(hermes, "memories"));
}
