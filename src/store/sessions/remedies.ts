import { join } from "node:path";
import { listFolder, readText, removeFile, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

/** An answer that the user wants given whenever its error comes again in its project. */
export interface Remedy {
  id: string;
  project: string;
  /** The error as it is shown, and as it is recognised. */
  error: string;
  errorHash: string;
  /** Set for an error that says nothing of its cause, such as a timeout: the action must then be the same too. */
  actionHash?: string | undefined;
  /** The user's words, without secrets. */
  text: string;
  at: number;
  /** When an agent that had been given it was last stopped on the same error. */
  failedAt?: number | undefined;
}

function folderOf(home: Home): string {
  return join(home.state, "remedies");
}

function fileOf(home: Home, id: string): string {
  return join(folderOf(home), `${id}.json`);
}

/** The oldest first. */
export function storedRemedies(home: Home): Remedy[] {
  const ids = listFolder(folderOf(home)).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
  const remedies = ids.flatMap((id) => {
    const stored = asObject(parseJson(readText(fileOf(home, id)))) ?? {};
    const isWhole = [stored.project, stored.error, stored.errorHash, stored.text].every((it) => typeof it === "string");
    return isWhole ? [{ ...stored, id } as Remedy] : [];
  });
  return remedies.sort((a, b) => a.at - b.at);
}

export function saveRemedy(home: Home, remedy: Remedy): void {
  replaceFile(fileOf(home, remedy.id), JSON.stringify({ ...remedy, v: FORMAT }));
}

/** Returns whether there was one. */
export function deleteRemedy(home: Home, id: string): boolean {
  return /^\w+$/.test(id) && removeFile(fileOf(home, id));
}
