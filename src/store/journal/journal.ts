import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { unlessMissing, withFolder } from "../../system/files";
import { asNumber, asObject, parseJson, type JsonObject } from "../../system/json";
import { MAX_RECORD_LENGTH } from "../../system/limits";
import { readLines } from "../../system/reading/lines";
import { FORMAT } from "../version";
import { fromStored, toStored } from "./stored-names";

/** Opens a file for reading, unless it is missing. */
export function withFile<T>(file: string, use: (fd: number, size: number) => T): T | undefined {
  const fd = unlessMissing(() => openSync(file, "r"));
  if (fd === undefined) return undefined;
  try {
    return use(fd, fstatSync(fd).size);
  } finally {
    closeSync(fd);
  }
}

export function bytesBefore(fd: number, offset: number, count: number): string {
  const buffer = Buffer.alloc(Math.min(count, offset));
  return buffer.toString("latin1", 0, readSync(fd, buffer, 0, buffer.length, offset - buffer.length));
}

/** The beginning of a file, or "" if there is no such file. */
export function firstBytes(file: string, count: number): string {
  return withFile(file, (fd, size) => bytesBefore(fd, Math.min(size, count), count)) ?? "";
}

/** Appends records in a single write, so that parallel writers need no lock. */
export function appendRecords(file: string, records: readonly object[]): void {
  const lines = records.map((record) => `${JSON.stringify(toStored(record))}\n`);
  if (lines.some(({ length }) => length > MAX_RECORD_LENGTH))
    throw new Error(`an event's ids and names are over the limit of ${MAX_RECORD_LENGTH} characters`);
  const torn = withFile(file, (fd, size) => size > 0 && bytesBefore(fd, size, 1) !== "\n");
  const text = (torn ? "\n" : "") + lines.join("");
  withFolder(file, () => appendFileSync(file, text, { mode: 0o600 }));
}

/** Undefined for a corrupt line, or one in a format newer than ours. */
export function parseRecord(line: string): JsonObject | undefined {
  const record = asObject(parseJson(line));
  return record && (asNumber(record.v) ?? Infinity) <= FORMAT && asNumber(record.at) !== undefined
    ? fromStored(record)
    : undefined;
}

/** Reads every record of a log. A session's log is read by `LogReader`. */
export function readRecords(file: string, visit: (record: JsonObject) => void): void {
  withFile(file, (fd, size) =>
    readLines(fd, 0, size, (line) => {
      const record = parseRecord(line);
      if (record) visit(record);
    }),
  );
}
