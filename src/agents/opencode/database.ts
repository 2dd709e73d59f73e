import { join, resolve } from "node:path";
import { tokensOf } from "../../brake/budget/spend";
import { listFolder } from "../../system/files";
import { asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { Database, Recording } from "../history/history";
import { hasTable, openReadOnly, type Connection } from "../history/sqlite";
import type { Usage } from "../history/usage";
import type { TraceEvent } from "../trace/event";
import { callOf } from "./calls";
import { dataFolder } from "./folder";
import { opencodeMessageUsage } from "./usage";

const PARTS = `SELECT message.id, message.time_created, message.data AS message, part.data AS part
  FROM message JOIN part ON part.message_id = message.id WHERE message.session_id = ?
  ORDER BY message.time_created, message.id, part.id`;

interface Message {
  id: string;
  at: number;
  info: JsonObject;
  parts: JsonObject[];
}

function messagesOf(connection: Connection, session: string): Message[] {
  const parsed = (text: unknown): JsonObject => asObject(parseJson(asString(text))) ?? {};
  const messages: Message[] = [];
  for (const row of connection.rows(PARTS, session)) {
    const id = String(row.id);
    if (messages.at(-1)?.id !== id)
      messages.push({ id, at: Number(row.time_created), info: parsed(row.message), parts: [] });
    messages.at(-1)?.parts.push(parsed(row.part));
  }
  return messages;
}

function eventsOf({ id, info, parts }: Message, subagent: string | undefined): TraceEvent[] {
  const place = { step: undefined, subagent };
  const written = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
  const text = written.map((part) => asString(part.text)).join("\n");
  if (info.role === "user") return text ? [{ ...place, type: "prompt", text }] : [];
  const calls = parts.filter(({ type }) => type === "tool").map((part) => callOf({ ...part, messageID: id }));
  if (calls.length === 0) return text && !info.summary ? [{ ...place, type: "turn-end", text }] : [];
  return calls.map((call) =>
    call.toUser && call.ok ? { ...place, type: "prompt", text: undefined } : { ...place, type: "call", call },
  );
}

function responseOf({ id, at, info }: Message): Usage[] {
  const split = opencodeMessageUsage(info);
  // A request that was cancelled has no usage, and is no gap in the count.
  if (info.role !== "assistant" || (!split && info.error)) return [];
  return [{ id, at, tokens: split && tokensOf(split), split }];
}

function* sessions(file: string): Generator<Recording> {
  const connection = openReadOnly(file);
  try {
    for (const row of connection.rows("SELECT id, parent_id, directory FROM session ORDER BY time_created")) {
      const [id, parent] = [String(row.id), asString(row.parent_id)];
      const messages = messagesOf(connection, id);
      yield {
        agent: "opencode",
        session: parent ?? id,
        cwd: asString(row.directory),
        responses: messages.flatMap(responseOf),
        events: messages.map((message) => eventsOf(message, parent && id)),
      };
    }
  } finally {
    connection.close();
  }
}

export const database: Database = {
  files(home) {
    const folder = dataFolder(home);
    // Each channel of releases has a file of its own.
    const usual = listFolder(folder).filter((name) => /^opencode.*\.db$/.test(name));
    const chosen = home.env.OPENCODE_DB ? [resolve(folder, home.env.OPENCODE_DB)] : [];
    return [...new Set([...usual.map((name) => join(folder, name)), ...chosen])];
  },
  holds: (file) => hasTable(file, "part"),
  sessions,
};
