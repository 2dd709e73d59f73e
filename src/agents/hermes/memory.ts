import { join } from "node:path";
import { withOsLock } from "../../system/disk/os-lock";
import { asNumber, valueAt, type JsonObject } from "../../system/json";

// Hermes' two memory files: entries joined by a line that holds only §.

export type Target = "memory" | "user";

const SEPARATOR = "\n§\n";

export function memoryFile(hermes: string, target: Target): string {
  return join(hermes, "memories", target === "user" ? "USER.md" : "MEMORY.md");
}

/** In code points. */
export function memoryLimit(config: JsonObject, target: Target): number {
  return asNumber(valueAt(config, "memory", `${target}_char_limit`)) ?? (target === "user" ? 1375 : 2200);
}

/** As Python reads a text file. */
function plain(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function split(text: string): string[] {
  const entries = plain(text).split(SEPARATOR);
  return entries.map((entry) => entry.trim()).filter(Boolean);
}

export function entriesOf(text = ""): string[] {
  return [...new Set(split(text))];
}

export function joinEntries(entries: string[]): string {
  return [...new Set(entries)].join(SEPARATOR);
}

export function lengthOf(text: string): number {
  return Array.from(text).length;
}

/** Someone has written there in another form, which Hermes will not replace or remove from, lest it be lost. */
export function hasDrifted(text: string, limit: number): boolean {
  const entries = split(text);
  return plain(text).trim() !== entries.join(SEPARATOR) || entries.some((entry) => lengthOf(entry) > limit);
}

export function withMemoryLock<T>(file: string, work: () => T): T {
  return withOsLock(`${file}.lock`, work);
}
