import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { FORMAT } from "../../store/version";
import { listFolder, modifiedAt, readText, removeFile, replaceFile } from "../../system/files";
import { asObject, parseJson, type JsonObject } from "../../system/json";
import { fingerprint } from "../../text/fingerprint";

// What we keep about staged writes, each under the record, the target or the id that it concerns.

const SHELVES = ["approving", "approved", "drafts", "meant", "rejected", "undo"] as const;
type Shelf = (typeof SHELVES)[number];

export function keptFile(home: Home, shelf: Shelf, about: string): string {
  return join(home.state, shelf, `${fingerprint(about)}.json`);
}

export function readKept(home: Home, shelf: Shelf, about: string): JsonObject | undefined {
  return asObject(parseJson(readText(keptFile(home, shelf, about))));
}

export function keep(home: Home, shelf: Shelf, about: string, facts: object): void {
  replaceFile(keptFile(home, shelf, about), JSON.stringify({ v: FORMAT, ...facts }));
}

/** Forgets what is older than `keepDays`, unless it concerns one of the records that still wait. */
export function pruneKept(home: Home, waiting: string[]): void {
  const horizon = Date.now() - home.config.keepDays * 86_400_000;
  for (const shelf of SHELVES) {
    const needed = new Set(waiting.map((record) => keptFile(home, shelf, record)));
    const files = listFolder(join(home.state, shelf)).map((name) => join(home.state, shelf, name));
    for (const file of files) if (!needed.has(file) && (modifiedAt(file) ?? 0) < horizon) removeFile(file);
  }
}
