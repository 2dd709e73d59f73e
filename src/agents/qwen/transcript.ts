import { join } from "node:path";
import { asString, valueAt, asObject, type JsonObject } from "../../system/json";
import { keep, timeOf, type RecordReader, type TranscriptFormat } from "../history/history";
import { eventOfCall, type TraceEvent } from "../trace/event";
import { callOf, partsWith, textOf } from "./calls";
import { runtimeFolder } from "./folder";
import { qwenUsage } from "./usage";

function reader(): RecordReader {
  const asked = new Map<string, JsonObject>();
  let response: string | undefined;
  return (record) => {
    const parts = valueAt(record, "message", "parts");
    const subagent = record.isSidechain ? asString(record.agentId) : undefined;
    const text = textOf(parts);
    if (record.type === "user") {
      const human = !subagent && (record.provenance ?? "real_user") === "real_user";
      return human ? [{ subagent, type: "prompt", text }] : [];
    }
    if (record.type === "assistant") {
      if (record.usageMetadata || !subagent) response = asString(record.uuid);
      const calls = partsWith(parts, "functionCall");
      for (const call of calls) keep(asked, String(call.id), { ...call, response });
      return calls.length === 0 && text && !subagent ? [{ subagent, type: "turn-end", text }] : [];
    }
    return partsWith(parts, "functionResponse").flatMap(({ id, response: result }): TraceEvent[] => {
      const request = asked.get(String(id));
      if (!request) return [];
      asked.delete(String(id));
      const when = { at: timeOf(record), batch: asString(request.response) };
      const call = { ...callOf(request.name, request.args, asObject(result) ?? {}), ...when };
      return [eventOfCall(call, subagent)];
    });
  };
}

export const transcripts: TranscriptFormat[] = [
  {
    folders: (home) => [join(runtimeFolder(home), "projects")],
    isTranscript: /\/(?:chats|subagents\/[^/]+)\/[^/]+\.jsonl$/,
    identify(record) {
      const session = asString(record.sessionId);
      const isQwens = record.systemPayload ?? valueAt(record, "message", "parts");
      return session && isQwens ? { session, cwd: asString(record.cwd) } : undefined;
    },
    reader,
    usage: qwenUsage.format,
  },
];
