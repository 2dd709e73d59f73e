import { join } from "node:path";
import { decompress } from "fzstd";
import { asObject, asString, parseJson, valueAt, type JsonObject } from "../../system/json";
import { keep, timeOf, type Database, type RecordReader, type Recording } from "../history/history";
import { hasTable, openReadOnly } from "../history/sqlite";
import type { Usage } from "../history/usage";
import { callOf } from "./calls";
import { agentFolders } from "./folder";
import { blocksOf, openclawMessageUsage, resultOf, textOf } from "./messages";
import { eventOfCall } from "../trace/event";

const SESSIONS = `SELECT session_id, session_key, (SELECT parent.session_id FROM session_windows parent
    WHERE parent.session_key = own.spawned_by AND parent.created_at <= own.created_at
    ORDER BY parent.created_at DESC) AS parent
  FROM session_windows own WHERE max(updated_at, coalesce(transcript_updated_at, 0)) >= ? ORDER BY created_at`;
const RECORDS = "SELECT event_json, hex(event_zstd) AS packed FROM transcript_events WHERE session_id = ? ORDER BY seq";

function recordIn({ event_json: plain, packed }: JsonObject): JsonObject {
  const text = asString(plain) ?? Buffer.from(decompress(Buffer.from(String(packed), "hex"))).toString();
  return asObject(parseJson(text)) ?? {};
}

function reader(subagent: string | undefined): RecordReader {
  const asked = new Map<string, JsonObject>();
  return (record) => {
    const message = asObject(record.message) ?? {};
    const text = textOf(message.content);
    if (message.role === "user") {
      const human = !subagent && (valueAt(message, "provenance", "kind") ?? "external_user") === "external_user";
      return human ? [{ subagent, type: "prompt", text }] : [];
    }
    if (message.role === "assistant") {
      const calls = blocksOf(message.content, "toolCall");
      for (const { id, name, arguments: args } of calls) keep(asked, String(id), { name, args, response: record.id });
      return calls.length === 0 && text ? [{ subagent, type: "turn-end", text }] : [];
    }
    const request = message.role === "toolResult" && asked.get(String(message.toolCallId));
    if (!request) return [];
    const call = callOf({ ...request, ...resultOf(message, message.isError), at: timeOf(record) });
    return [eventOfCall(call, subagent)];
  };
}

/** OpenClaw stores its own messages as responses too, and those have no usage. */
function responseOf(record: JsonObject): Usage[] {
  const split = openclawMessageUsage(asObject(record.message) ?? {});
  return split ? [{ id: String(record.id), at: timeOf(record), split }] : [];
}

function* sessions(file: string, since = 0): Generator<Recording> {
  const connection = openReadOnly(file);
  try {
    for (const row of connection.rows(SESSIONS, since)) {
      const [id, parent] = [String(row.session_id), asString(row.parent)];
      const records = connection.rows(RECORDS, id).map(recordIn);
      yield {
        agent: "openclaw",
        session: parent ?? id,
        cwd: asString(records[0]?.cwd),
        job: /:cron:([^:]+)/.exec(String(row.session_key))?.[1],
        responses: records.flatMap(responseOf),
        events: records.map(reader(parent && id)),
      };
    }
  } finally {
    connection.close();
  }
}

export const database: Database = {
  files: (home) => agentFolders(home).map((folder) => join(folder, "openclaw-agent.sqlite")),
  holds: (file) => hasTable(file, "transcript_events"),
  sessions,
};
