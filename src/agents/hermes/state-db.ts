import { join } from "node:path";
import { asArray, asNumber, asObject, asString, parseJson } from "../../system/json";
import { keep, type Database, type RecordReader, type Recording } from "../history/history";
import { isDatabase, openReadOnly, type Connection } from "../history/sqlite";
import { describe } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { withGui } from "./computer-use";
import { knownHomes } from "./homes";
import { MACHINE_PROMPT, replyIn } from "./hook";

const TOKEN_COUNTS = ["input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"];
/** What Hermes or we put around a result after the hooks have seen it. */
const ADDED =
  /^<untrusted_tool_result[^>]*>\n[^\n]*\n\n|\n<\/untrusted_tool_result>$|\n\n\[(?:Tool loop \w+|Agent Brake)[^]*$|, "agent_brake": "(?:[^"\\]|\\.)*"(?=\}$)/g;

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
    const described = describe(TOOLS, request.name, request.args);
    const status = result.startsWith('{"error": "[Agent Brake') ? "blocked" : undefined;
    const call = { ...described, ...outcomeOf(described.tool, result, status), at, batch: request.batch };
    return [{ ...place, type: "call", call: withGui(call, request.args, result) }];
  };
}

function* eventsOf(database: Connection, session: string): Recording["events"] {
  const read = messageReader();
  const statement = database.prepare("SELECT * FROM messages WHERE session_id = ? ORDER BY id");
  for (const row of statement.iterate(session)) yield read(row);
  // Node 22 finalises a statement that nothing refers to, even while its rows are being read.
  statement.all("");
}

/** The sessions in Hermes' state.db. It has tokens for a whole session only. */
function* sessions(file: string): Generator<Recording> {
  const database = openReadOnly(file, "Hermes'");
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

export const database: Database = {
  files: (home) => knownHomes(home).map((hermes) => join(hermes, "state.db")),
  holds: isDatabase,
  sessions,
};
