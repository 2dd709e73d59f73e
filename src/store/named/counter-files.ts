import { closeSync, existsSync, ftruncateSync, lstatSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readText } from "../../system/files";
import type { Home } from "../settings/home";
import { asObject, asString, parseJson, type JsonObject } from "../../system/json";

/** A file that holds an action's count: ours, or one kept by a user's own `brake.sh`. */
export interface CounterFile {
  file: string;
  name: string;
  count: number;
  modified: number;
  /** Absent when the file holds a bare number. */
  fields: JsonObject | undefined;
}

const MAX_BYTES = 4_000_000;
/** A larger number is a timestamp or the like. */
const MAX_COUNT = 99_999;
const COUNTER_ENDING = /\.(?:json|count|counter|cnt|txt|fail|fails|failures|state)$/;
const NOT_A_COUNTER = /^\.|~$|\.(?:pid|lock|tmp|bak|orig|swp|log|md|time|timestamp|ts|last)$/i;

/** The folders that hold counter files. New actions go into the first. */
export function counterFolders(home: Home): [string, ...string[]] {
  const ours = join(home.state, "brake");
  return existsSync(home.hermes) ? [join(home.hermes, "state", "brake"), ours] : [ours];
}

function countIn(value: unknown): number | undefined {
  const count = typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
  return typeof count === "number" && Number.isInteger(count) && count >= 0 && count <= MAX_COUNT ? count : undefined;
}

function readCounter(folder: string, entry: string): CounterFile | undefined {
  const file = join(folder, entry);
  const stats = NOT_A_COUNTER.test(entry) ? undefined : lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  const text = readText(file)?.trim();
  const fields = asObject(parseJson(text));
  const count = countIn(fields ? fields.count : text);
  if (count === undefined) return undefined;
  const name = asString(fields?.action) ?? asString(fields?.name) ?? entry.replace(COUNTER_ENDING, "");
  return { file, name, count, modified: stats.mtimeMs, fields };
}

/** Lists the counter files. Other files in those folders are skipped, so we never change them. */
export function counterFiles(home: Home): CounterFile[] {
  return counterFolders(home).flatMap((folder) =>
    listFolder(folder).flatMap((entry) => readCounter(folder, entry) ?? []),
  );
}

/** Writes a count in the format of the user's script. It writes in place, to keep the file's owner, mode and locks. */
export function writeForeignCount({ file, fields }: CounterFile, count: number): void {
  const text = `${JSON.stringify(fields ? { ...fields, count } : count)}\n`;
  const fd = openSync(file, "r+");
  try {
    ftruncateSync(fd, writeSync(fd, text, 0));
  } finally {
    closeSync(fd);
  }
}
