import { dirname, join, resolve } from "node:path";
import type { ModelUsage, Notes } from "../../brake/budget/spend";
import { firstBytes } from "../../store/journal/journal";
import { listFolder, modifiedAt } from "../../system/files";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, type Transcript, type Usage, type UsageSource } from "../history/usage";

const DAY_MS = 86_400_000;
/** How many days back a subagent that is still at work may have begun. */
const SUBAGENT_DAYS = 7;
/** A transcript names its session within this many bytes. */
const HEAD_BYTES = 2048;
const ROLLOUT = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-(.+)\.jsonl$/;
/** A fork copies its parent's lines under new times, all at once. A real response takes longer than this. */
const COPY_GAP_MS = 1000;
const FAST_TIERS = new Set<unknown>(["priority", "fast"]);

function totalOf(usage: unknown): number | undefined {
  return asNumber(asObject(usage)?.total_tokens);
}

function splitOf(usage: unknown, { model, fast }: Notes): ModelUsage | undefined {
  const count = countsIn(usage);
  const parts = { cached: count("cached_input_tokens"), cacheWrite: count("cache_write_input_tokens") };
  return splitOfTotal(totalOf(usage), { ...parts, model, fast, output: count("output_tokens") });
}

/** A command can finish before the usage of its response is written, so a response is dated by its first call. */
function response(id: string, at: number, usage: unknown, notes: Notes): Usage {
  const began = notes.begun ?? at;
  notes.begun = undefined;
  return { id, at: began, split: splitOf(usage, notes) };
}

function recordedUsage(payload: JsonObject, at: number, notes: Notes): Usage | undefined {
  const { thread_id: thread, response_id: id, usage } = payload;
  notes.skipsFallbacks = true;
  const isParents = notes.copiedUntil !== undefined && (thread ? thread !== notes.thread : at <= notes.copiedUntil);
  // Some providers number their responses from 1 again in each run.
  return isParents ? undefined : response(`${String(id)} ${at}`, at, usage, notes);
}

/** Older releases have only this line. It is repeated whenever a rate limit changes, with the same running total. */
function countedUsage(info: JsonObject, at: number, notes: Notes): Usage | undefined {
  if (notes.skipsFallbacks) return undefined;
  if (at > (notes.copiedUntil ?? -Infinity))
    return response(`total ${totalOf(info.total_token_usage)}`, at, info.last_token_usage, notes);
  notes.copiedUntil = at + COPY_GAP_MS;
  return undefined;
}

function codexRecordUsage(record: JsonObject, notes: Notes): Usage | undefined {
  const payload = asObject(record.payload) ?? {};
  const at = timeOf(record);
  const settings = asObject(payload.thread_settings);
  notes.model = asString((settings ?? payload).model) ?? notes.model;
  if (settings ?? payload.service_tier) notes.fast = FAST_TIERS.has((settings ?? payload).service_tier) || undefined;
  if (record.type === "session_meta") {
    notes.thread ??= asString(payload.id);
    const isFork = asString(payload.forked_from_id) !== undefined || notes.thread !== payload.id;
    if (isFork) notes.copiedUntil = at + COPY_GAP_MS;
  }
  // A compaction that is due at the start of a turn comes before any hook.
  if (payload.type === "task_started") notes.turnBegan = at;
  if (payload.type === "task_complete" || payload.type === "turn_aborted") notes.turnBegan = undefined;
  if (record.type === "turn_context") notes.begun = undefined;
  if (payload.type === "function_call" || payload.type === "custom_tool_call") notes.begun ??= at;
  if (record.type === "token_usage_record") return recordedUsage(payload, at, notes);
  const info = payload.type === "token_count" ? asObject(payload.info) : undefined;
  return info && countedUsage(info, at, notes);
}

function belongsTo(session: string, file: string): boolean {
  const head = firstBytes(file, HEAD_BYTES);
  const [opening = ""] = head.split("\n");
  return ["session_id", "parent_thread_id"].some((field) => opening.includes(`"${field}":"${session}"`));
}

/** Transcripts lie in a folder for each local day, among those of other sessions. */
function subagents(transcript: string, session: string, since: number): Transcript[] {
  const folders = new Set([dirname(transcript)]);
  const first = Math.max(since, Date.now() - SUBAGENT_DAYS * DAY_MS) - DAY_MS;
  for (let day = Date.now() + DAY_MS; day > first - DAY_MS; day -= DAY_MS)
    folders.add(resolve(transcript, "../../../..", ...new Date(day).toISOString().slice(0, 10).split("-")));
  return [...folders].flatMap((folder) =>
    listFolder(folder).flatMap((name) => {
      const [file, subagent] = [join(folder, name), ROLLOUT.exec(name)?.[1]];
      if (subagent === undefined || subagent === session || file === transcript) return [];
      return (modifiedAt(file) ?? 0) >= since && belongsTo(session, file) ? [{ file, subagent }] : [];
    }),
  );
}

export const codexUsage = {
  format: {
    mark: /"type": ?"(?:token_usage_record|token_count|turn_context|session_meta|thread_settings_applied|task_started|task_complete|turn_aborted|function_call|custom_tool_call)"/,
    read: codexRecordUsage,
  },
  subagents,
} satisfies UsageSource;
