import { join } from "node:path";
import { DEFAULT_BLACKLIST } from "../../learning/blacklist/default";
import { createFile, readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "./home";

/** The user's own blacklist. A project may add rules in a file of its own. */
export function blacklistFile(home: Home): string {
  return join(home.root, "blacklist.yaml");
}

/** Writes the default unless the file exists, and returns its path. */
export function ensureBlacklist(home: Home): string {
  createFile(blacklistFile(home), DEFAULT_BLACKLIST);
  return blacklistFile(home);
}

export function readBlacklistText(home: Home): string | undefined {
  return readText(blacklistFile(home));
}

function lastGoodFile(home: Home): string {
  return join(home.state, "blacklist.last-good.yaml");
}

/** The last blacklist that had no error. It applies while the current file has one. */
export function readLastGood(home: Home): string | undefined {
  return readText(lastGoodFile(home));
}

export function keepLastGood(home: Home, text: string | undefined): void {
  if (text === readLastGood(home)) return;
  if (text === undefined) removeFile(lastGoodFile(home));
  else replaceFile(lastGoodFile(home), text);
}
