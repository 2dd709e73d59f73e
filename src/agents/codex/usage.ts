import { dirname, join, resolve } from "node:path";
import type { ModelUsage } from "../../brake/budget/spend";
import { listFolder } from "../../system/files";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, type Usage, type UsageSource } from "../history/usage";

const DAY_MS = 86_400_000;

function totalOf(usage: unknown): number | undefined {
  const total = asNumber(asObject(usage)?.total_tokens);
  return total === 0 ? undefined : total;
}

function countsOf(usage: unknown, model?: unknown): { tokens: number | undefined; split: ModelUsage | undefined } {
  const count = countsIn(usage);
  const parts = { cached: count("cached_input_tokens"), cacheWrite: count("cache_write_input_tokens") };
  const tokens = totalOf(usage);
  return { tokens, split: splitOfTotal(tokens, { ...parts, model: asString(model), output: count("output_tokens") }) };
}

function codexRecordUsage(record: JsonObject): Usage | undefined {
  const payload = asObject(record.payload) ?? {};
  const at = timeOf(record);
  if (record.type === "token_usage_record")
    return { at, id: `${String(payload.response_id)} ${at}`, ...countsOf(payload.usage, payload.model) };
  if (record.type === "turn_context") return { at, model: asString(payload.model) ?? "" };
  // A command can finish before its response does.
  if (payload.type === "function_call" || payload.type === "custom_tool_call") return { at };
  const info = payload.type === "token_count" ? asObject(payload.info) : undefined;
  // This line is repeated whenever a rate limit changes, with the same running total.
  return (
    info && { at, id: String(totalOf(info.total_token_usage)), ...countsOf(info.last_token_usage), fallback: true }
  );
}

/** Transcripts lie in a folder for each local day, and a thread's id opens with the time at which it began. */
function ofSubagent(transcript: string, _session: string, subagent: string): string | undefined {
  const began = parseInt(subagent.replace("-", "").slice(0, 12), 16);
  const days = began ? [-DAY_MS, 0, DAY_MS].map((shift) => new Date(began + shift).toISOString().slice(0, 10)) : [];
  return [dirname(transcript), ...days.map((day) => resolve(transcript, "../../../..", ...day.split("-")))]
    .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)))
    .find((file) => file.endsWith(`-${subagent}.jsonl`));
}

export const codexUsage = {
  format: {
    mark: /"type": ?"(?:token_usage_record|token_count|turn_context|function_call|custom_tool_call)"/,
    read: codexRecordUsage,
  },
  ofSubagent,
} satisfies UsageSource;
