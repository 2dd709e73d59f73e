import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Span } from "../../brake/budget/spans";
import { asArray, asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { findProgram } from "../../system/processes/programs";
import { openHome, type Home } from "../../store/settings/home";
import { keep, type Database, type RecordReader, type Recording } from "../history/history";
import { hasTable, openReadOnly, type Connection } from "../history/sqlite";
import { countsIn, type Usage } from "../history/usage";
import { describe } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { withGui } from "./computer-use";
import { cronJobOf } from "./cron";
import { knownHomes } from "./homes";
import { MACHINE_PROMPT, replyIn, responseUsage } from "./hook";

const COLUMNS = "id, session_id, role, content, tool_calls, tool_call_id, timestamp";
/** In messages. An old SQLite takes no more than 999 values in a query. */
const PAGE = 900;
const TOKEN_COUNTS = ["input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"];
const USAGE_COLUMNS = ["model", "actual_cost_usd", "estimated_cost_usd", ...TOKEN_COUNTS];
const SESSION_COLUMNS = ["id", "parent_session_id", "started_at", "cwd", "api_call_count", ...USAGE_COLUMNS];
/** What Hermes or we put around a result after the hooks have seen it. */
const ADDED =
  /^<untrusted_tool_result[^>]*>\n[^\n]*\n\n|\n<\/untrusted_tool_result>$|\n\n\[(?:Tool loop \w+|Agent Brake)[^]*$|, "agent_brake": "(?:[^"\\]|\\.)*"(?=\}$)/g;

/** Hermes 0.21 and later reach many tools through `tool_call`. Hooks are told the real tool, but this record is not. */
function requestOf(name: string, args: unknown): { name: string; args: unknown } {
  const parsed = (value: unknown): unknown => (typeof value === "string" ? parseJson(value) : value);
  const given = parsed(args);
  const [only, ...others] = name === "tool_call" ? [parsed(asObject(given)?.calls) ?? given].flat() : [];
  const inner = others.length === 0 ? asObject(only) : undefined;
  return typeof inner?.name === "string" ? { name: inner.name, args: parsed(inner.arguments) } : { name, args: given };
}

/** Reads the rows of one session's messages, in order. */
export function messageReader(): RecordReader {
  const asked = new Map<string, { name: string; args: unknown; batch: string }>();
  let at = 0;
  return (row) => {
    const written = (asNumber(row.timestamp) ?? 0) * 1000;
    // Compaction stores the messages that it keeps once more, with their old times.
    if (written < at && row.role !== "tool") return [];
    at = Math.max(at, written);
    const text = (asString(row.content) ?? "").replace(/^\0json:/, "");
    if (row.role === "user") return MACHINE_PROMPT.test(text) ? [] : [{ type: "prompt", text }];
    if (row.role === "assistant") {
      const calls = asArray(parseJson(asString(row.tool_calls))).map((call) => asObject(call) ?? {});
      for (const call of calls) {
        const { name, arguments: args } = asObject(call.function) ?? {};
        keep(asked, String(call.id), { ...requestOf(String(name), args), batch: String(row.id) });
      }
      return calls.length === 0 ? [{ type: "turn-end", text }] : [];
    }
    const request = asked.get(String(row.tool_call_id));
    if (!request) return [];
    asked.delete(String(row.tool_call_id));
    const result = text.replace(ADDED, "");
    if (request.name === "clarify" && replyIn(result)) return [{ type: "prompt", text: undefined }];
    const described = describe(TOOLS, request.name, request.args);
    const status = result.startsWith('{"error": "[Agent Brake') ? "blocked" : undefined;
    const call = { ...described, ...outcomeOf(described.tool, result, status), at, batch: request.batch };
    return [{ type: "call", call: withGui(call, request.args, result) }];
  };
}

/** Reads the sessions' messages about a page at a time, since a query may start a process, and a session may be huge. */
class Messages {
  private readonly counts: Map<unknown, number>;
  private ahead = new Map<string, JsonObject[]>();

  constructor(
    private readonly database: Connection,
    private readonly sessions: string[],
  ) {
    const counted = database.rows("SELECT session_id, COUNT(*) AS count FROM messages GROUP BY session_id");
    this.counts = new Map(counted.map((row) => [row.session_id, asNumber(row.count) ?? 0]));
  }

  *of(session: string): Generator<JsonObject> {
    if (!this.ahead.has(session)) this.readAhead(session);
    const whole = this.ahead.get(session);
    if (whole) return yield* whole;
    const sql = `SELECT ${COLUMNS} FROM messages WHERE session_id = ? AND id > ? ORDER BY id LIMIT ${PAGE}`;
    for (
      let page, last = -1;
      (page = this.database.rows(sql, session, last)).length > 0;
      last = Number(page.at(-1)?.id)
    )
      yield* page;
  }

  /** As many whole sessions as fit into a page, from this one on. */
  private readAhead(first: string): void {
    this.ahead = new Map();
    let room = PAGE;
    for (const session of this.sessions.slice(this.sessions.indexOf(first))) {
      room -= this.counts.get(session) ?? 1;
      if (room < 0) break;
      this.ahead.set(session, []);
    }
    if (this.ahead.size === 0) return;
    const ids = [...this.ahead.keys()];
    const sql = `SELECT ${COLUMNS} FROM messages WHERE session_id IN (${ids.map(() => "?").join()}) ORDER BY id`;
    for (const row of this.database.rows(sql, ...ids)) this.ahead.get(String(row.session_id))?.push(row);
  }
}

/** From a session's row, or from that of one kind of side call. */
function totalIn(row: JsonObject, at: number): Usage {
  const count = countsIn(row);
  // Hermes writes 0 for a model whose price it does not know.
  const dollars = count("actual_cost_usd") || count("estimated_cost_usd") || undefined;
  return { id: "", at, split: { ...responseUsage(row), dollars } };
}

function recordingOf(row: JsonObject, sideCalls: JsonObject[], messages: Messages): Recording {
  const session = String(row.id);
  const tokens = TOKEN_COUNTS.reduce((sum, count) => sum + (asNumber(row[count]) ?? 0), 0) || undefined;
  const responses: number[] = [];
  function* events(): Recording["events"] {
    const read = messageReader();
    for (const message of messages.of(session)) {
      const at = (asNumber(message.timestamp) ?? 0) * 1000;
      if (message.role === "assistant" && at >= (responses.at(-1) ?? 0)) responses.push(at);
      yield read(message);
    }
  }
  const shareOf = ({ since, until }: Span): number | undefined => {
    const within = 1 + responses.filter((at) => at > since && at <= until).length;
    return tokens && Math.round((tokens * within) / Math.max(within, asNumber(row.api_call_count) || responses.length));
  };
  const totals = [row, ...sideCalls].map((part) => totalIn(part, (asNumber(row.started_at) ?? 0) * 1000));
  return { agent: "hermes", session, cwd: asString(row.cwd), tokens, totals, shareOf, events: events() };
}

/** The Python that Hermes runs on is in its installer's folder, or beside its program. */
function ownPythons(home: Home): string[] {
  const [scripts, python] = process.platform === "win32" ? ["Scripts", "python.exe"] : ["bin", "python3"];
  const program = findProgram("hermes", home.env);
  const folders = [
    ...knownHomes(home).map((hermes) => join(hermes, "hermes-agent", "venv", scripts)),
    ...(program ? [dirname(realpathSync(program))] : []),
  ];
  return folders.map((folder) => join(folder, python)).filter(existsSync);
}

/** Those of the wanted columns that this release of Hermes has. */
function columnsOf(database: Connection, table: string, wanted: string[]): string[] {
  const present = database.rows("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => name);
  return wanted.filter((name) => present.includes(name));
}

/** The sessions in Hermes' state.db. It has tokens for a whole session only. */
function* sessions(file: string, since?: number): Generator<Recording> {
  const database = openReadOnly(file, ownPythons(openHome()));
  try {
    const changed = since ? `WHERE id IN (SELECT session_id FROM messages WHERE timestamp >= ${since / 1000})` : "";
    const rows = database.rows(
      `SELECT ${columnsOf(database, "sessions", SESSION_COLUMNS).join()} FROM sessions ${changed} ORDER BY started_at`,
    );
    const sideColumns = columnsOf(database, "session_model_usage", ["session_id", "task", ...USAGE_COLUMNS]);
    const sideCalls = sideColumns.includes("task")
      ? database.rows(`SELECT ${sideColumns.join()} FROM session_model_usage WHERE task != ''`)
      : [];
    // A parent began before its children, so its root is known by then.
    const roots = new Map<unknown, string>();
    const ids = rows.map(({ id }) => String(id));
    const messages = new Messages(database, ids);
    for (const row of rows) {
      const root = roots.get(row.parent_session_id) ?? String(row.id);
      roots.set(row.id, root);
      const own = sideCalls.filter(({ session_id: session }) => session === row.id);
      const { job } = cronJobOf(String(row.id), () => [dirname(file)]);
      yield { ...recordingOf(row, own, messages), root, job };
    }
  } finally {
    database.close();
  }
}

export const database: Database = {
  files: (home) => knownHomes(home).map((hermes) => join(hermes, "state.db")),
  holds: (file) => hasTable(file, "messages", () => ownPythons(openHome())),
  sessions,
};
