import { basename, dirname, join } from "node:path";
import type { ModelUsage, Notes } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, transcriptsUnder, type RunningTotal, type Usage, type UsageSource } from "../history/usage";

/** These kinds of iteration are billed beside a response's own counts. The others are a part of them. */
const BILLED_APART = new Set<unknown>(["advisor_message", "compaction"]);

function splitOf(usage: JsonObject | undefined, model: unknown): ModelUsage {
  const count = countsIn(usage);
  const longCacheWrite = countsIn(usage?.cache_creation)("ephemeral_1h_input_tokens");
  return {
    model: asString(model),
    fast: usage?.speed === "fast" || undefined,
    input: count("input_tokens"),
    cached: count("cache_read_input_tokens"),
    cacheWrite: Math.max(0, count("cache_creation_input_tokens") - longCacheWrite),
    longCacheWrite,
    output: count("output_tokens"),
  };
}

function responseIn(record: JsonObject, notes: Notes): Usage | undefined {
  const { id, model, usage } = asObject(record.message) ?? {};
  // Claude Code writes its own error messages as if a model had.
  if (typeof id !== "string" || model === "<synthetic>") return undefined;
  notes.model = asString(model);
  const extras = asArray(asObject(usage)?.iterations)
    .map(asObject)
    .filter((iteration) => BILLED_APART.has(iteration?.type))
    .map((iteration) => splitOf(iteration, iteration?.model ?? model));
  return { id, at: timeOf(record), split: splitOf(asObject(usage), model), extras };
}

/** The request for the summary is not recorded. It read the whole conversation, most likely from the cache. */
function compactionIn(record: JsonObject, { model }: Notes): Usage {
  const split = { model, input: 0, cached: countsIn(record.compactMetadata)("preTokens"), output: 0 };
  return { id: String(record.uuid), at: timeOf(record), split, guessed: true };
}

/** Claude Code writes this as it exits, just before its last hook. */
function totalIn({ modelUsage, hasUnknownModelCost, startTime }: JsonObject): RunningTotal {
  const total = Object.entries(asObject(modelUsage) ?? {}).map(([model, used]): ModelUsage => {
    const count = countsIn(used);
    const cache = { cached: count("cacheReadInputTokens"), cacheWrite: count("cacheCreationInputTokens") };
    const dollars = hasUnknownModelCost === true ? undefined : count("costUSD");
    return { model, input: count("inputTokens"), ...cache, output: count("outputTokens"), dollars };
  });
  return { total, began: asNumber(startTime) };
}

export const claudeUsage = {
  format: {
    mark: /"type": ?"(?:assistant|cost-state)"|"compact_boundary"/,
    read(record, notes) {
      if (record.type === "assistant") return responseIn(record, notes);
      if (record.type === "cost-state") return totalIn(record);
      return record.subtype === "compact_boundary" ? compactionIn(record, notes) : undefined;
    },
  },
  subagents: (transcript, session) => transcriptsUnder(join(dirname(transcript), basename(session)), "agent-"),
} satisfies UsageSource;
