import { utimesSync } from "node:fs";
import { join } from "node:path";
import { listFolder, modifiedAt, newId, readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../settings/home";
import { asArray, asObject, asString, parseJson } from "../../system/json";
import { FORMAT } from "../version";

export const HEARTBEAT_MS = 1000;
/** A watcher whose heartbeat is older than this counts as gone. */
const ALIVE_MS = 10_000;
const FORGOTTEN_MS = 3_600_000;

/** What a VS Code window tells the others about itself. `brake watch` has none. */
export interface WindowInfo {
  folders: string[];
  focused: boolean;
}

function folderOf(home: Home): string {
  return join(home.state, "attendants");
}

/** A file's age. A time in the future counts as age too, since the clock may have been set back. */
function ageOf(file: string): number {
  return Math.abs(Date.now() - (modifiedAt(file) ?? 0));
}

function liveIds(home: Home): string[] {
  return listFolder(folderOf(home)).filter((id) => !id.includes(".") && ageOf(join(folderOf(home), id)) < ALIVE_MS);
}

export function isWatched(home: Home): boolean {
  return liveIds(home).length > 0;
}

export function liveWindows(home: Home): (WindowInfo & { id: string })[] {
  return liveIds(home).flatMap((id) => {
    const window = asObject(asObject(parseJson(readText(join(folderOf(home), id))))?.window);
    const folders = asArray(window?.folders).flatMap((folder) => asString(folder) ?? []);
    return window ? [{ id, folders, focused: window.focused === true }] : [];
  });
}

/**
 * A VS Code window or `brake watch`, where the user will see a stop. It shows that it is alive by a heartbeat, since
 * process ids mean nothing across containers.
 */
export class Watcher {
  private readonly file: string;
  private written = "";

  constructor(
    private readonly home: Home,
    readonly id = newId(),
  ) {
    this.file = join(folderOf(home), this.id);
  }

  beat(window?: WindowInfo): void {
    const text = JSON.stringify({ v: FORMAT, window });
    if (text === this.written && modifiedAt(this.file) !== undefined) {
      utimesSync(this.file, new Date(), new Date());
      return;
    }
    replaceFile(this.file, text);
    this.written = text;
    const others = listFolder(folderOf(this.home)).map((id) => join(folderOf(this.home), id));
    for (const file of others) if (ageOf(file) > FORGOTTEN_MS && modifiedAt(file) !== undefined) removeFile(file);
  }

  leave(): void {
    try {
      removeFile(this.file);
    } catch {
      // If the file cannot be removed, the heartbeat expires by itself.
    }
  }
}
