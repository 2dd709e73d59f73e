import { dirname } from "node:path";
import type { Home } from "../../../store/settings/home";
import { exists } from "../../../system/disk/tree";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../../kit/user-files";
import { configOf } from "../config";
import { entriesOf, joinEntries, lengthOf, memoryFile, memoryLimit, withMemoryLock } from "../memory";
import { t } from "../../../text/l10n";

const LINE = "Agent Brake is on: when an action keeps failing, stop and ask the user. Report each failure at once.";

/** Hermes leaves its lock file behind, so without one it has never written here, and we need leave none either. */
function locked<T>(file: string, work: () => T): T {
  return exists(`${file}.lock`) ? withMemoryLock(file, work) : work();
}

/** Returns what to tell the user. */
export function addMemoryLine(home: Home, hermes: string): string {
  const file = memoryFile(hermes, "memory");
  const limit = memoryLimit(configOf(hermes), "memory");
  return locked(file, () => {
    const text = joinEntries([...entriesOf(readUserFile(file)), LINE]);
    if (lengthOf(text) > limit)
      return t("{file} is too full for our line ({limit} characters), and was left as it is.", { file, limit });
    changeUserFile(home, file, text);
    return t("{file} has one line about the brake.", { file });
  });
}

export function removeMemoryLine(home: Home, hermes: string): void {
  const file = memoryFile(hermes, "memory");
  if (!readUserFile(file)?.includes(LINE)) return;
  const strip = (text: string): string =>
    text.includes(LINE) ? joinEntries(entriesOf(text).filter((entry) => entry !== LINE)) : text;
  locked(file, () => restoreUserFile(home, file, strip));
  removeIfEmpty(dirname(file));
}
