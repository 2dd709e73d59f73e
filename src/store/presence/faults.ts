import { appendFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { excerpt } from "../../text/excerpt";
import { modifiedAt, readText, replaceFile, withFolder } from "../../system/files";
import type { Home } from "../settings/home";
import { t } from "../../text/l10n";

// The fault log is plain text, since the launcher writes to it too. It is outside state/, which may be what is broken.

const MAX_BYTES = 100_000;
const SHOWN_MS = 24 * 3_600_000;

export interface Fault {
  at: number;
  message: string;
}

export function faultsFile(root: string): string {
  return join(root, "faults.log");
}

/** Logs a fault, or prints it to stderr if the log cannot be written. It never throws. */
export function logFault(root: string, message: string): void {
  appendLine(faultsFile(root), message);
}

function appendLine(file: string, message: string): void {
  const line = `${new Date().toISOString()} ${excerpt(message, 400)}\n`;
  try {
    const full = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES;
    withFolder(file, () => (full ? writeFileSync : appendFileSync)(file, line, { mode: 0o600 }));
  } catch {
    process.stderr.write(`brake: ${line}`);
    markUnlogged(dirname(file));
  }
}

function unloggedFile(root: string): string {
  return join(root, "unlogged-fault");
}

/** A full disk mostly still takes an empty file, whose time then says when we were blind. */
function markUnlogged(root: string): void {
  try {
    writeFileSync(unloggedFile(root), "", { mode: 0o600 });
    utimesSync(unloggedFile(root), new Date(), new Date());
  } catch {
    // The status finds for itself that nothing can be written, for as long as that lasts.
  }
}

function lastingFile(root: string): string {
  return join(root, "lasting-faults.log");
}

/**
 * For a loss that later events do not make good: it is shown until the doctor has run, or for a day. The same
 * message is logged once. Never throws.
 */
export function logLastingFault(root: string, message: string): void {
  try {
    if (readText(lastingFile(root))?.includes(excerpt(message, 400))) return;
  } catch {
    // If the earlier faults cannot be read, the message is simply logged again.
  }
  logFault(root, message);
  appendLine(lastingFile(root), message);
}

export function readFaults(home: Home, file = faultsFile(home.root)): Fault[] {
  const modified = modifiedAt(file) ?? 0;
  return (readText(file)?.split("\n") ?? []).filter(Boolean).map((line) => {
    const [, time = "", message = line] = /^(\d{4}-\S+Z) (.*)/.exec(line) ?? [];
    return { at: Date.parse(time) || modified, message: excerpt(message, 400) };
  });
}

function checkedFile(home: Home): string {
  return join(home.state, "checked");
}

/** The latest fault of the last day, unless the doctor has found all well since. */
export function latestFault(home: Home, lastHeard: number): Fault | undefined {
  const latestIn = (file: string, after: number): Fault | undefined => {
    const at = modifiedAt(file);
    if (at === undefined || at <= Math.max(after, Date.now() - SHOWN_MS, modifiedAt(checkedFile(home)) ?? 0))
      return undefined;
    const message = t(
      "A fault could not be logged, as on a full disk. For a time, agents may have been neither counted nor stopped",
    );
    return file === unloggedFile(home.root) ? { at, message } : readFaults(home, file).at(-1);
  };
  // An ordinary fault is over once a later event was recorded. A lasting one is not.
  return (
    latestIn(faultsFile(home.root), lastHeard) ??
    latestIn(lastingFile(home.root), 0) ??
    latestIn(unloggedFile(home.root), 0)
  );
}

export function markChecked(home: Home): void {
  replaceFile(checkedFile(home), "");
}
