import { EMPTY_BLACKLIST, type Blacklist } from "../../learning/blacklist/blacklist";
import { parseBlacklist } from "../../learning/blacklist/parse";
import { Lines } from "../../learning/markdown/lines";
import { blacklistFile, keepLastGood, readBlacklistText, readLastGood } from "../../store/settings/blacklist-file";
import { messageOf } from "../../system/files";
import type { Home } from "../../store/settings/home";

export interface LoadedBlacklist {
  blacklist: Blacklist;
  /** Why the file itself is not in force. */
  problem?: string;
}

/** The copy is a convenience: a home that cannot be written to, or read, must not stop a check. */
function quietly<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

function lastGood(home: Home, problem: string): LoadedBlacklist {
  const kept = parseBlacklist(quietly(() => readLastGood(home)) ?? "").blacklist;
  return { blacklist: kept ?? EMPTY_BLACKLIST, problem };
}

/** The rules in force: the file's, or the last good ones while it has an error. Never fails. */
export function loadBlacklist(home: Home): LoadedBlacklist {
  let text: string | undefined;
  try {
    text = readBlacklistText(home);
  } catch (error) {
    return lastGood(home, `${blacklistFile(home)}: ${messageOf(error)}`);
  }
  const { blacklist, findings } = parseBlacklist(text ?? "");
  if (blacklist) {
    quietly(() => keepLastGood(home, text));
    return { blacklist };
  }
  const error = findings.find(({ severity }) => severity === "error");
  return lastGood(
    home,
    `${blacklistFile(home)}:${new Lines(text ?? "").at(error?.start ?? 0) + 1}: ${error?.message ?? ""}`,
  );
}
