import { sleep } from "./busy";
import { createFile, modifiedAt, removeFile } from "../files";

/** A holder needs milliseconds, so a lock this old was left by one that was killed. */
const STALE_MS = 5000;

function isStale(file: string): boolean {
  const modified = modifiedAt(file);
  return modified !== undefined && Math.abs(Date.now() - modified) > STALE_MS;
}

/** Waiters break a stale lock one at a time, or a slow one would remove the lock that a quick one has just taken. */
function breakIfStale(file: string): void {
  const turn = `${file}.break`;
  if (isStale(turn)) removeFile(turn);
  if (!isStale(file) || !createFile(turn, "")) return;
  if (isStale(file)) removeFile(file);
  removeFile(turn);
}

/** Runs `work` while no other process of ours holds the same lock file. */
export function withLock<T>(file: string, work: () => T): T {
  while (!createFile(file, "")) {
    breakIfStale(file);
    sleep(5 + Math.random() * 20);
  }
  try {
    return work();
  } finally {
    removeFile(file);
  }
}
