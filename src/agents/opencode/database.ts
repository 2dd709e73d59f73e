import { basename, resolve } from "node:path";
import { listFolder } from "../../system/files";
import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { Database, Recording } from "../history/history";
import { hasTable, openReadOnly, type Connection } from "../history/sqlite";
import type { Usage } from "../history/usage";
import { eventOfCall, type TraceEvent } from "../trace/event";
import { callOf } from "./calls";
import { dataFolder, variableOf, type Fork } from "./folder";
import { fromVersion2, type Message } from "./messages";
import { opencodeMessageUsage } from "./usage";

const PARTS = `SELECT message.id, message.time_created, message.data AS message, part.data AS part
  FROM message JOIN part ON part.message_id = message.id WHERE message.session_id = ?
  ORDER BY message.time_created, message.id, part.id`;

const MESSAGES = "SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq";

function parsed(text: unknown): JsonObject {
  return asObject(parseJson(asString(text))) ?? {};
}

function messagesOfVersion2(connection: Connection, session: string): Message[] {
  return connection.rows(MESSAGES, session).map(({ id, type, data }) => fromVersion2({ ...parsed(data), id, type }));
}

function messagesOfVersion1(connection: Connection, session: string): Message[] {
  const messages: Message[] = [];
  for (const row of connection.rows(PARTS, session)) {
    const id = String(row.id);
    if (messages.at(-1)?.id !== id)
      messages.push({ id, at: Number(row.time_created), info: parsed(row.message), parts: [] });
    messages.at(-1)?.parts.push(parsed(row.part));
  }
  return messages;
}

/** A fork copies its parent's messages under new ids, but with their times. */
function responseId({ id, at, info }: Message): string {
  const completed = asNumber(asObject(info.time)?.completed);
  return completed === undefined ? id : `${at}-${completed}`;
}

function eventsOf(message: Message, subagent: string | undefined): TraceEvent[] {
  const { info, parts } = message;
  const written = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
  const text = written.map((part) => asString(part.text)).join("\n");
  if (info.role === "user") return text ? [{ subagent, type: "prompt", text }] : [];
  const messageID = responseId(message);
  const calls = parts.filter(({ type }) => type === "tool").map((part) => callOf({ ...part, messageID }));
  if (calls.length === 0) return text && !info.summary ? [{ subagent, type: "turn-end", text }] : [];
  return calls.map((call) => eventOfCall(call, subagent));
}

function responseOf(message: Message): Usage[] {
  const { at, info } = message;
  const split = opencodeMessageUsage(info);
  // A request that was cancelled has no usage, and is no gap in the count.
  if (info.role !== "assistant" || (!split && info.error)) return [];
  return [{ id: responseId(message), at, split }];
}

/** A session's time of change may be that of its last prompt. */
const LONGEST_TURN_MS = 12 * 3_600_000;

/** By the table that lists its sessions. After an upgrade one file has both, and a session may be in both. */
const VERSIONS = { session_v2: messagesOfVersion2, session: messagesOfVersion1 };

function* sessions(file: string, agent: string, since = 0): Generator<Recording> {
  const connection = openReadOnly(file);
  const seen = new Set<string>();
  try {
    const tables = connection.rows("SELECT name FROM sqlite_master").map(({ name }) => name);
    for (const [table, messagesOf] of Object.entries(VERSIONS).filter(([name]) => tables.includes(name))) {
      const changed = `SELECT id, parent_id, directory FROM ${table} WHERE time_updated >= ? ORDER BY time_created`;
      for (const row of connection.rows(changed, since && since - LONGEST_TURN_MS)) {
        const [id, parent] = [String(row.id), asString(row.parent_id)];
        const messages = seen.has(id) ? [] : messagesOf(connection, id);
        if (messages.length === 0) continue;
        seen.add(id);
        yield {
          agent,
          session: parent ?? id,
          cwd: asString(row.directory),
          responses: messages.flatMap(responseOf),
          events: messages.map((message) => eventsOf(message, parent && id)),
        };
      }
    }
  } finally {
    connection.close();
  }
}

export function databaseOf(fork: Fork): Database {
  // Each channel of releases has a file of its own.
  const isNamedForIt = (file: string): boolean => basename(file).startsWith(fork.id) && file.endsWith(".db");
  return {
    files(home) {
      const folder = dataFolder(home, fork);
      const chosen = home.env[variableOf(fork, "DB")];
      const names = [...listFolder(folder).filter(isNamedForIt), ...(chosen ? [chosen] : [])];
      return [...new Set(names.map((name) => resolve(folder, name)))];
    },
    // A fork has the same tables, so only the name tells its file from OpenCode's.
    holds: (file) =>
      (fork.id === "opencode" || isNamedForIt(file)) && (hasTable(file, "part") || hasTable(file, "session_v2")),
    sessions: (file, since) => sessions(file, fork.id, since),
  };
}
