import { createHash, randomBytes } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "../../../system/files";
import { appendRecords, withFile } from "../../../store/journal/journal";
import { asObject, asString, parseJson } from "../../../system/json";
import { readLines } from "../../../system/reading/lines";
import { exists, pathsIn } from "../../../system/disk/tree";
import { timestamp } from "./usage";
import type { Change } from "../../skills/contracts";

// skills/.curator_ledger.jsonl: who changed what. `hermes curator rollback` undoes an entry from the kept contents.

export type Contents = { path: string; sha256: string }[];

function ledgerFile(root: string): string {
  return join(root, ".curator_ledger.jsonl");
}

/** Keeps each file of a skill under its hash, as an entry needs. */
export function keepContents(root: string, folder: string): Contents {
  const files = (exists(folder) ? pathsIn(folder) : [])
    .map((path) => join(folder, path))
    .filter((path) => lstatSync(path).isFile());
  return files.map((path) => {
    const bytes = readFileSync(path);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const blob = join(dirname(root), ".curator_backups", "blobs", sha256);
    if (!exists(blob)) replaceFile(blob, bytes);
    return { path, sha256 };
  });
}

export function appendToLedger(
  root: string,
  entry: { actor: string; action: string; skill: string; before: Contents; after: Contents },
): void {
  appendRecords(ledgerFile(root), [
    { id: randomBytes(6).toString("hex"), ts: timestamp(), evidence: { via: "agent-brake" }, ...entry },
  ]);
}

/** By skill, its latest change. */
export function lastChanges(root: string): Map<string, Change> {
  const changes = new Map<string, Change>();
  const visit = (line: string): void => {
    const entry = asObject(parseJson(line));
    const [skill, by, time] = [entry?.skill, entry?.actor, entry?.ts].map(asString);
    const onlyMoved = entry?.action === "archive" || entry?.action === "restore";
    if (skill && by) changes.set(skill, { by, at: Date.parse(time ?? "") || 0, ...(onlyMoved && { onlyMoved }) });
  };
  withFile(ledgerFile(root), (fd, size) => readLines(fd, 0, size, visit));
  return changes;
}
