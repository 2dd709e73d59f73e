import { sleep } from "./busy";
import { createFile, modifiedAt, readText, removeFile } from "../files";
import { asNumber, asObject, asString, parseJson } from "../json";
import { agentProcess, hasExited } from "../processes/processes";
import { UserError } from "../user-error";
import { t } from "../../text/l10n";

// A lock is a file that names the process that holds it. A waiter removes it only if that holder is gone.

/** A file that names nobody is this old only if its writer was killed just after creating it. */
const UNNAMED_MS = 5000;
/** No work under a lock takes this long. The holder's id has been reused, or it was killed in another container. */
const LONGEST_HOLD_MS = 300_000;
const LONGEST_WAIT_MS = 30_000;

function isOlderThan(file: string, age: number): boolean {
  const modified = modifiedAt(file);
  return modified !== undefined && Math.abs(Date.now() - modified) > age;
}

function isAbandoned(file: string): boolean {
  const text = readText(file);
  const holder = asObject(parseJson(text));
  const pid = asNumber(holder?.pid);
  const exited = pid !== undefined && hasExited({ pid, scope: asString(holder?.scope) ?? "" });
  // The holder may have finished and exited since we read the file, and then the lock there is somebody else's.
  return (exited || isOlderThan(file, holder ? LONGEST_HOLD_MS : UNNAMED_MS)) && readText(file) === text;
}

/** Waiters do this one at a time, or a slow one would remove the lock that a quick one has just taken. */
function removeIfAbandoned(file: string): void {
  const turn = `${file}.break`;
  if (isOlderThan(turn, UNNAMED_MS)) removeFile(turn);
  if (!isAbandoned(file) || !createFile(turn, "")) return;
  if (isAbandoned(file)) removeFile(file);
  removeFile(turn);
}

/** Runs `work` while no other process of ours holds the same lock file. */
export function withLock<T>(file: string, work: () => T, longestWait = LONGEST_WAIT_MS): T {
  const deadline = performance.now() + longestWait;
  while (!createFile(file, JSON.stringify({ ...agentProcess(process.pid) }))) {
    if (performance.now() > deadline)
      throw new UserError(t("another brake process is holding {file}; try again when it has finished", { file }));
    removeIfAbandoned(file);
    sleep(5 + Math.random() * 20);
  }
  try {
    return work();
  } finally {
    removeFile(file);
  }
}
