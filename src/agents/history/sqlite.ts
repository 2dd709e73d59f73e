import { statSync } from "node:fs";
import { bytesBefore, withFile } from "../../store/journal/journal";
import type { JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";

const HEADER = "SQLite format 3\0";

/** As much of `node:sqlite` as we use. */
export interface Connection {
  prepare(sql: string): { iterate(...values: string[]): Iterable<JsonObject>; all(...values: string[]): JsonObject[] };
  close(): void;
}

interface Sqlite {
  DatabaseSync: new (file: string, options: { readOnly: true }) => Connection;
  StatementSync: { prototype: object };
}

export function isDatabase(file: string): boolean {
  return statSync(file).isFile() && withFile(file, (fd) => bytesBefore(fd, HEADER.length, HEADER.length)) === HEADER;
}

/** Releases that cannot iterate may also ignore `readOnly`. */
export function openReadOnly(file: string, whose: string): Connection {
  const runtime: Partial<Pick<NodeJS.Process, "getBuiltinModule">> = process;
  const sqlite = runtime.getBuiltinModule?.("node:sqlite") as Sqlite | undefined;
  if (sqlite && "iterate" in sqlite.StatementSync.prototype) return new sqlite.DatabaseSync(file, { readOnly: true });
  throw new UserError(
    `reading ${whose} database needs the SQLite of Node.js 22.13 or later, and this is ${process.version}`,
  );
}
