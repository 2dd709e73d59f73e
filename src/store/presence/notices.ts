import { join } from "node:path";
import { createFile, listFolder, makeFolder, readText, removeFile } from "../../system/files";
import type { Home } from "../settings/home";

// Which stops the user has yet to see, and which window has shown which.

function unseenFolder(home: Home): string {
  return join(home.state, "unseen");
}

export function shownFolder(home: Home): string {
  return join(home.state, "shown");
}

/** An alert is claimed with an empty file. A full disk still takes one of those, but no new folder. */
export function prepareForFullDisk(home: Home): void {
  makeFolder(shownFolder(home));
}

export function markUnseen(home: Home, stopId: string, sessionKey: string): void {
  createFile(join(unseenFolder(home), stopId), sessionKey);
}

export function unseenStops(home: Home): { stopId: string; sessionKey: string }[] {
  return listFolder(unseenFolder(home)).flatMap((stopId) => {
    const sessionKey = readText(join(unseenFolder(home), stopId));
    return sessionKey && /^[\w.~-]+$/.test(sessionKey) ? [{ stopId, sessionKey }] : [];
  });
}

/** Marks a stop as seen. Only the first caller gets true. */
export function markSeen(home: Home, stopId: string): boolean {
  return removeFile(join(unseenFolder(home), stopId));
}

/** The windows that have shown a stop, in order. */
export function shownBy(home: Home, stopId: string): string[] {
  const windows: string[] = [];
  for (;;) {
    const window = readText(join(shownFolder(home), `${stopId}.${windows.length}`));
    if (window === undefined) return windows;
    windows.push(window);
  }
}

/** Claims the next turn to show a stop. If several windows claim the same turn, exactly one gets true. */
export function claimShowing(home: Home, stopId: string, turn: number, window: string): boolean {
  return createFile(join(shownFolder(home), `${stopId}.${turn}`), window);
}

export function forgetShowings(home: Home, stopId: string): void {
  shownBy(home, stopId).forEach((_, turn) => removeFile(join(shownFolder(home), `${stopId}.${turn}`)));
}
