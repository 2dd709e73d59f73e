import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { createFile, listFolder, modifiedAt, removeFile } from "../../system/files";
import { fingerprint } from "../../text/fingerprint";

// Small files that one hook leaves for a later one, or for the terminal watcher.

const FORGOTTEN_MS = 86_400_000;

export function notesFolder(home: Home): string {
  return join(home.state, "copilot");
}

/** A turn that is cancelled leaves its notes behind. */
export function forgetOldNotes(home: Home): void {
  for (const file of listFolder(notesFolder(home)).map((name) => join(notesFolder(home), name))) {
    if (Date.now() - (modifiedAt(file) ?? Infinity) > FORGOTTEN_MS) removeFile(file);
  }
}

export function sessionNote(home: Home, session: string, about: "compacted" | "usage"): string {
  return join(notesFolder(home), `${fingerprint(session)}.${about}`);
}

/** What the hook before a compaction says does not reach the model, and none runs after it. */
export function noteCompaction(home: Home, session: string): void {
  createFile(sessionNote(home, session, "compacted"), "");
}

/** True once for each compaction. */
export function takeCompaction(home: Home, session: string): boolean {
  return removeFile(sessionNote(home, session, "compacted"));
}
