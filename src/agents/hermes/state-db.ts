import { statSync } from "node:fs";
import { bytesBefore, withFile } from "../../store/sessions/journal";
import { asArray, asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { keep, type RecordReader, type Recording } from "../history/history";
import { describeCall, outcomeOf } from "./calls";
import { withGui } from "./computer-use";
import { MACHINE_PROMPT, replyIn } from "./hook";

const HEADER = "SQLite format 3\0";
const TOKEN_COUNTS = ["input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"];
/** What Hermes or we put around a result after the hooks have seen it. */
const ADDED =
  /^<untrusted_tool_result[^>]*>\n[^\n]*\n\n|\n<\/untrusted_tool_result>$|\n\n\[(?:Tool loop \w+|Agent Brake)[^]*$|, "agent_brake": "(?:[^"\\]|\\.)*"(?=\}$)/g;

/** As much of `node:sqlite` as we use. */
interface Database {
  prepare(sql: string): { iterate(...values: string[]): Iterable<JsonObject>; all(...values: string[]): JsonObject[] };
  close(): void;
}

interface Sqlite {
  DatabaseSync: new (file: string, options: { readOnly: true }) => Database;
  StatementSync: { prototype: object };
}

export function isDatabase(file: string): boolean {
  return statSync(file).isFile() && withFile(file, (fd) => bytesBefore(fd, HEADER.length, HEADER.length)) === HEADER;
}

/** Releases that cannot iterate may also ignore `readOnly`. */
function openReadOnly(file: string): Database {
  const runtime: Partial<Pick<NodeJS.Process, "getBuiltinModule">> = process;
  const sqlite = runtime.getBuiltinModule?.("node:sqlite") as Sqlite | undefined;
  if (sqlite && "iterate" in sqlite.StatementSync.prototype) return new sqlite.DatabaseSync(file, { readOnly: true });
  throw new UserError(
    `reading Hermes' database needs the SQLite of Node.js 22.13 or later, and this is ${process.version}`,
  );
}

/** Reads the rows of one session's messages, in order. */
export function messageReader(): RecordReader {
  const asked = new Map<string, { name: string; args: unknown; batch: string }>();
  const place = { step: undefined, subagent: undefined };
  let at = 0;
  return (row) => {
    const written = (asNumber(row.timestamp) ?? 0) * 1000;
    // Compaction stores the messages that it keeps once more, with their old times.
    if (written < at && row.role !== "tool") return [];
    at = Math.max(at, written);
    const text = (asString(row.content) ?? "").replace(/^\0json:/, "");
    if (row.role === "user") return MACHINE_PROMPT.test(text) ? [] : [{ ...place, type: "prompt", text }];
    if (row.role === "assistant") {
      const calls = asArray(parseJson(asString(row.tool_calls))).map((call) => asObject(call) ?? {});
      for (const call of calls) {
        const { name, arguments: args } = asObject(call.function) ?? {};
        keep(asked, String(call.id), { name: String(name), args: parseJson(asString(args)), batch: String(row.id) });
      }
      return calls.length === 0 ? [{ ...place, type: "turn-end", text }] : [];
    }
    const request = asked.get(String(row.tool_call_id));
    if (!request) return [];
    asked.delete(String(row.tool_call_id));
    const result = text.replace(ADDED, "");
    if (request.name === "clarify" && replyIn(result)) return [{ ...place, type: "prompt", text: undefined }];
    const described = describeCall(request.name, request.args);
    const status = result.startsWith('{"error": "[Agent Brake') ? "blocked" : undefined;
    const call = { ...described, ...outcomeOf(described.tool, result, status), at, batch: request.batch };
    return [{ ...place, type: "call", call: withGui(call, request.args, result) }];
  };
}

function* eventsOf(database: Database, session: string): Recording["events"] {
  const read = messageReader();
  const statement = database.prepare("SELECT * FROM messages WHERE session_id = ? ORDER BY id");
  for (const row of statement.iterate(session)) yield read(row);
  // Node 22 finalises a statement that nothing refers to, even while its rows are being read.
  statement.all("");
}

/** The sessions in Hermes' state.db. It has tokens for a whole session only. */
export function* hermesSessions(file: string): Generator<Recording> {
  const database = openReadOnly(file);
  try {
    for (const { id } of database.prepare("SELECT id FROM sessions ORDER BY started_at").all()) {
      const session = String(id);
      const [row = {}] = database.prepare("SELECT * FROM sessions WHERE id = ?").all(session);
      const tokens = TOKEN_COUNTS.reduce((sum, count) => sum + (asNumber(row[count]) ?? 0), 0) || undefined;
      yield { agent: "hermes", session, cwd: asString(row.cwd), tokens, events: eventsOf(database, session) };
    }
  } finally {
    database.close();
  }
}
