import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { bytesBefore, withFile } from "../../store/journal/journal";
import type { JsonObject } from "../../system/json";
import { findProgram } from "../../system/processes/programs";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

const HEADER = "SQLite format 3\0";

/** A SQLite database, open for reading only. */
export interface Connection {
  rows(sql: string, ...values: (string | number)[]): JsonObject[];
  close(): void;
}

/** As much of `node:sqlite` as we use. */
interface NodeSqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: true },
  ) => { prepare(sql: string): { all(...values: (string | number)[]): JsonObject[] }; close(): void };
  StatementSync: { prototype: object };
}

const QUERY = `
import json, pathlib, sqlite3, sys
file, sql, values = json.load(sys.stdin.buffer)
database = sqlite3.connect(pathlib.Path(file).absolute().as_uri() + "?mode=ro", uri=True)
database.row_factory = sqlite3.Row
database.text_factory = lambda text: text.decode(errors="replace")
print(json.dumps([dict(row) for row in database.execute(sql, values)], default=lambda blob: None))
`;

function isDatabase(file: string): boolean {
  return statSync(file).isFile() && withFile(file, (fd) => bytesBefore(fd, HEADER.length, HEADER.length)) === HEADER;
}

function throughPython(file: string, python: string): Connection {
  return {
    rows(sql, ...values) {
      const input = JSON.stringify([file, sql, values]);
      // With -I it imports nothing from the folder that we are run in.
      const ran = spawnSync(python, ["-I", "-c", QUERY], { input, maxBuffer: Infinity, windowsHide: true });
      if (ran.status === 0) return JSON.parse(ran.stdout.toString()) as JsonObject[];
      const cause = ran.error?.message ?? ran.stderr.toString().trim().split("\n").at(-1);
      throw new UserError(t("{python} could not read it ({cause})", { python, cause: cause ?? "" }));
    },
    close: () => undefined,
  };
}

/**
 * Node.js has SQLite from 22.13 on: releases that cannot iterate may also ignore `readOnly`. Under an older one, each
 * query runs in the first of `pythons`, or else in a Python on PATH.
 */
export function openReadOnly(file: string, pythons: string[] = []): Connection {
  const runtime: Partial<Pick<NodeJS.Process, "getBuiltinModule">> = process;
  const sqlite = runtime.getBuiltinModule?.("node:sqlite") as NodeSqlite | undefined;
  if (sqlite && "iterate" in sqlite.StatementSync.prototype) {
    const database = new sqlite.DatabaseSync(file, { readOnly: true });
    return { rows: (sql, ...values) => database.prepare(sql).all(...values), close: () => database.close() };
  }
  const python = pythons[0] ?? findProgram("python3", process.env) ?? findProgram("python", process.env);
  if (python) return throughPython(file, python);
  throw new UserError(
    t("reading this database needs Python, or Node.js 22.13 or later, and this is {version}", {
      version: process.version,
    }),
  );
}

/** Several agents keep their history in SQLite, and are told apart by a table. */
export function hasTable(file: string, table: string, pythons?: () => string[]): boolean {
  if (!isDatabase(file)) return false;
  const database = openReadOnly(file, pythons?.());
  try {
    return database.rows("SELECT name FROM sqlite_master WHERE name = ?", table).length > 0;
  } finally {
    database.close();
  }
}
