import { basename, dirname, join } from "node:path";
import { tokensOf } from "../../brake/budget/spend";
import { listFolder } from "../../system/files";
import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";
import { timeOf } from "../history/history";
import { countsIn, type Usage, type UsageSource } from "../history/usage";

/** The line with Claude Code's own costs is among the last that it writes when it exits. */
const COSTS_WITHIN_BYTES = 1 << 18;

function claudeRecordUsage(record: JsonObject): Usage | undefined {
  const { id, model, usage } = asObject(record.message) ?? {};
  // Claude Code writes its own error messages as if a model had.
  if (record.type !== "assistant" || typeof id !== "string" || model === "<synthetic>") return undefined;
  const count = countsIn(usage);
  const longCacheWrite = countsIn(asObject(usage)?.cache_creation)("ephemeral_1h_input_tokens");
  const split = {
    model: asString(model),
    input: count("input_tokens"),
    cached: count("cache_read_input_tokens"),
    cacheWrite: Math.max(0, count("cache_creation_input_tokens") - longCacheWrite),
    longCacheWrite,
    output: count("output_tokens"),
  };
  return { id, at: timeOf(record), tokens: tokensOf(split) || undefined, split };
}

function subagentFolder(transcript: string, session: string): string {
  return join(dirname(transcript), basename(session), "subagents");
}

function dollarsPerToken(transcript: string, model: string): number | undefined {
  for (const line of linesFromEnd(transcript, COSTS_WITHIN_BYTES)) {
    const record = line.includes('"cost-state"') ? asObject(parseJson(line)) : undefined;
    if (record?.type !== "cost-state") continue;
    const used = asObject(asObject(record.modelUsage)?.[model]);
    const counts = ["inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens"];
    const tokens = counts.map(countsIn(used)).reduce((sum, count) => sum + count);
    const dollars = asNumber(used?.costUSD);
    return dollars && tokens && record.hasUnknownModelCost !== true ? dollars / tokens : undefined;
  }
  return undefined;
}

export const claudeUsage = {
  format: { mark: /"type": ?"assistant"/, read: claudeRecordUsage },
  ofSubagent: (transcript, session, subagent) =>
    join(subagentFolder(transcript, session), `agent-${basename(subagent)}.jsonl`),
  subagents: (transcript, session) =>
    listFolder(subagentFolder(transcript, session)).flatMap((name) => /^agent-(.*)\.jsonl$/.exec(name)?.[1] ?? []),
  dollarsPerToken,
} satisfies UsageSource;
