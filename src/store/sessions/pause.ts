import { join } from "node:path";
import { readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../settings/home";
import { asNumber, asObject, parseJson } from "../../system/json";
import { FORMAT } from "../version";

function pauseFile(home: Home): string {
  return join(home.state, "pause.json");
}

/** When the pause for all sessions ends, if one is in force. */
export function pausedUntil(home: Home): number | undefined {
  const until = asNumber(asObject(parseJson(readText(pauseFile(home))))?.until);
  return until !== undefined && until > Date.now() ? until : undefined;
}

export function setPause(home: Home, until: number): void {
  replaceFile(pauseFile(home), JSON.stringify({ v: FORMAT, until }));
}

export function clearPause(home: Home): void {
  removeFile(pauseFile(home));
}
