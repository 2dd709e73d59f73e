import { join } from "node:path";
import type { Call } from "../../brake/call";
import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { claudeFolder } from "./folder";
import { keep, timeOf, type RecordReader, type TranscriptFormat } from "../history/history";
import { eventOfCall, type TraceEvent } from "../trace/event";
import { describe, type Description } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { MACHINE_PROMPT } from "./hook";
import { claudeUsage } from "./usage";

function blocksOf(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ text: content }] : asArray(content).map((block) => asObject(block) ?? {});
}

/** Other kinds of record hold copies of messages. What the user types during a turn is an attachment. */
function messageIn({ type, message, attachment }: JsonObject): JsonObject | undefined {
  if (type === "user" || type === "assistant") return asObject(message);
  const queued = asObject(attachment);
  return queued?.type === "queued_command" ? { content: queued.prompt } : undefined;
}

/** Some releases keep a subagent's records inside `progress` records of the main transcript. */
function unwrapped(record: JsonObject): JsonObject {
  const { type, message, agentId } = (record.type === "progress" && asObject(record.data)) || {};
  if (type !== "agent_progress") return record;
  return { ...record, ...asObject(message), isSidechain: true, agentId: agentId ?? record.parentToolUseID };
}

function reader(): RecordReader {
  const asked = new Map<string, Description & Pick<Call, "batch">>();
  let at = 0;
  let sentBack = false;
  const seen = new Set<unknown>();
  return (stored) => {
    const record = unwrapped(stored);
    const message = messageIn(record);
    // A resumed or compacted session writes some of its records again.
    if (!message || seen.has(record.uuid)) return [];
    if (record.uuid) seen.add(record.uuid);
    at = timeOf(record) || at;
    const blocks = blocksOf(message.content);
    const subagent = record.isSidechain ? (asString(record.agentId) ?? "") : undefined;
    const text = blocks.flatMap((block) => asString(block.text) ?? []).join("\n");
    if (record.isApiErrorMessage === true)
      return [{ subagent, type: "turn-end", text: undefined, error: { message: text, at } }];
    if (record.type === "assistant") {
      for (const { id, name, input } of blocks.filter(({ type }) => type === "tool_use"))
        keep(asked, String(id), { ...describe(TOOLS, String(name), input), batch: asString(message.id) });
      return message.stop_reason === "end_turn" && text ? [{ subagent, type: "turn-end", sentBack, text }] : [];
    }
    const results = blocks.filter(({ type }) => type === "tool_result");
    if (results.length === 0) {
      sentBack = text.startsWith("Stop hook feedback");
      const human = !record.isMeta && !record.isCompactSummary && !MACHINE_PROMPT.test(text);
      return human ? [{ subagent, type: "prompt", text }] : [];
    }
    return results.flatMap(({ tool_use_id: id, content, is_error: failed }): TraceEvent[] => {
      const described = asked.get(String(id));
      if (!described) return [];
      asked.delete(String(id));
      const call = { ...described, ...outcomeOf(described.tool, content), ...(failed === true && { ok: false }), at };
      return [eventOfCall(call, subagent)];
    });
  };
}

const format: TranscriptFormat = {
  folders: (home) => [join(claudeFolder(home), "projects")],
  isTranscript: /\.jsonl$/,
  identify({ sessionId, cwd, uuid, type, message, systemPayload }) {
    // Qwen Code's records have the same outer fields.
    const isQwens = systemPayload ?? asObject(message)?.parts;
    return typeof sessionId === "string" && uuid && type && !isQwens
      ? { session: sessionId, cwd: asString(cwd) }
      : undefined;
  },
  reader,
  usage: claudeUsage.format,
};

export const transcripts = [format];
