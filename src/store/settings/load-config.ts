import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { withChangeTimes, type Limit } from "../../brake/budget/limits";
import { waitUntil } from "../../system/disk/busy";
import { messageOf, modifiedAt, readText, readWritten, replaceFile } from "../../system/files";
import { asArray, asObject, parseJson } from "../../system/json";
import { FORMAT } from "../version";
import {
  readSettings,
  withDefaults,
  withUnreadable,
  type Config,
  type LoadedConfig,
  type ReadSettings,
} from "./config";
import { t } from "../../text/l10n";

// Reads the user's settings so that a slip never lowers protection. A copy of the last good ones is kept for that.

/** An editor may empty or remove a file for an instant as it saves. */
const SAVING_MS = 200;

interface LastGood {
  settings: Partial<Config>;
  /** With the time of each one's last change. */
  limits: Limit[];
}

export function lastGoodFile(configFile: string): string {
  return join(dirname(configFile), "config.last-good.json");
}

/** The copy is only a fallback, so a fault in it must not keep the settings themselves from being read. */
function readLastGood(file: string): LastGood | undefined {
  try {
    const stored = asObject(parseJson(readText(lastGoodFile(file))));
    const limits = asArray(stored?.limits).filter(asObject) as Limit[];
    return stored && { settings: readSettings(JSON.stringify(stored.settings ?? {})).chosen, limits };
  } catch {
    return undefined;
  }
}

function keepLastGood(file: string, lastGood: LastGood): void {
  try {
    replaceFile(lastGoodFile(file), `${JSON.stringify({ v: FORMAT, ...lastGood })}\n`);
  } catch {
    // The status shows a full disk, and the next reader tries again.
  }
}

function isBeingSaved(file: string): boolean {
  return !readText(file) && Math.abs(Date.now() - (modifiedAt(file) ?? Date.now())) < SAVING_MS;
}

/** To delete the file is to choose the defaults. */
function readFile(file: string, lastGood: Partial<Config>): ReadSettings {
  try {
    let written = readWritten(file);
    if (!written.text && Object.keys(lastGood).length > 0) {
      waitUntil(() => !isBeingSaved(file), SAVING_MS);
      written = readWritten(file);
    }
    const { text, flaw } = written;
    if (text === undefined && lstatSync(file, { throwIfNoEntry: false }))
      return withUnreadable({ line: 1, message: t("this file is a link to one that is gone") }, lastGood);
    const { chosen, problems } = readSettings(text ?? "{}", lastGood);
    // The settings that could be read still apply, since the bad bytes may be in a comment.
    return {
      chosen,
      problems: flaw
        ? [{ ...flaw, message: t("this file is {message}", { message: flaw.message }) }, ...problems]
        : problems,
    };
  } catch (error) {
    return withUnreadable({ line: 1, message: messageOf(error) }, lastGood);
  }
}

/** The file's own time, so that all who notice one change agree on it. */
function changeTime(file: string): number | undefined {
  try {
    return modifiedAt(file);
  } catch {
    return undefined;
  }
}

/** Never fails: whatever cannot be read is reported, and its last good value holds. `remembers` renews the copy. */
export function loadConfig(file: string, remembers: boolean): LoadedConfig {
  const lastGood = readLastGood(file);
  const { chosen, problems } = readFile(file, lastGood?.settings ?? {});
  const config = withDefaults(chosen);
  const changedAt = changeTime(file);
  const limits = withChangeTimes(config.limits, lastGood?.limits ?? [], lastGood && changedAt);
  const current = { settings: chosen, limits };
  const isNews = lastGood ? JSON.stringify(current) !== JSON.stringify(lastGood) : changedAt !== undefined;
  if (isNews && remembers) keepLastGood(file, current);
  return { config: { ...config, limits }, problems };
}
