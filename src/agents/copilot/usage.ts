import { asObject, asString, valueAt, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, type Usage, type UsageSource } from "../history/usage";

/** Copilot CLI's count of input includes what was cached. */
function copilotRecordUsage(record: JsonObject): Usage | undefined {
  const usage = asObject(valueAt(record, "data", "usage"));
  if (!usage) return undefined;
  const count = countsIn(usage);
  const [output, cached, cacheWrite] = [count("outputTokens"), count("cacheReadTokens"), count("cacheWriteTokens")];
  const tokens = count("inputTokens") + output;
  const split = splitOfTotal(tokens, { model: asString(usage.model), cached, cacheWrite, output });
  return { id: String(record.id), at: timeOf(record), tokens: split && tokens, split };
}

/** The format is Copilot CLI's, which records its subagents in the same file. The chat's events carry their own usage. */
export const copilotUsage = {
  format: { mark: /"type": ?"session\.usage_record"/, read: copilotRecordUsage },
  gap: "VS Code's chat saves its token counts late and not for each request, so they are an estimate, and unknown in a remote window.",
} satisfies UsageSource;
