import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { excerpt } from "../../text/excerpt";
import { modifiedAt, readText, replaceFile, withFolder } from "../../system/files";
import type { Home } from "../settings/home";

// Plain text, since the launcher writes here too, and outside state/, which may be the very thing that is broken.

const MAX_BYTES = 100_000;

export interface Fault {
  at: number;
  message: string;
}

export function faultsFile(root: string): string {
  return join(root, "faults.log");
}

/** Never throws: with nowhere to write, stderr is all that is left. */
export function logFault(root: string, message: string): void {
  const file = faultsFile(root);
  const line = `${new Date().toISOString()} ${excerpt(message, 400)}\n`;
  try {
    const full = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES;
    withFolder(file, () => (full ? writeFileSync : appendFileSync)(file, line, { mode: 0o600 }));
  } catch {
    process.stderr.write(`brake: ${line}`);
  }
}

export function readFaults(home: Home): Fault[] {
  const file = faultsFile(home.root);
  const modified = modifiedAt(file) ?? 0;
  return (readText(file)?.split("\n") ?? []).filter(Boolean).map((line) => {
    const [, time = "", message = line] = /^(\d{4}-\S+Z) (.*)/.exec(line) ?? [];
    return { at: Date.parse(time) || modified, message: excerpt(message, 400) };
  });
}

function checkedFile(home: Home): string {
  return join(home.state, "checked");
}

/** The latest fault, unless the doctor has found all well since, or it came before `after`. */
export function latestFault(home: Home, after: number): Fault | undefined {
  const at = modifiedAt(faultsFile(home.root));
  if (at === undefined || at <= Math.max(after, modifiedAt(checkedFile(home)) ?? 0)) return undefined;
  return readFaults(home).at(-1);
}

export function markChecked(home: Home): void {
  replaceFile(checkedFile(home), "");
}
