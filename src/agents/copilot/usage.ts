import type { Notes } from "../../brake/budget/spend";
import { asObject, asString, valueAt, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, type Usage, type UsageSource } from "../history/usage";
import { t } from "../../text/l10n";

/** Copilot CLI's count of input includes what was cached. A compaction has its usage in a line of its own kind. */
function copilotRecordUsage(record: JsonObject, notes: Notes): Usage | undefined {
  const data = asObject(record.data);
  const usage = asObject(data?.usage ?? data?.compactionTokensUsed);
  if (!usage) return undefined;
  notes.model = asString(usage.model) ?? notes.model;
  const count = countsIn(usage);
  const [output, cached, cacheWrite] = [count("outputTokens"), count("cacheReadTokens"), count("cacheWriteTokens")];
  const split = splitOfTotal(count("inputTokens") + output, { model: notes.model, cached, cacheWrite, output });
  // One request can be recorded twice, under two event ids.
  const id = usage.providerCallId ?? data?.requestId ?? valueAt(usage, "accounting", "usageId");
  return { id: asString(id) ?? String(record.id), at: timeOf(record), split };
}

/** The format is Copilot CLI's, which records its subagents in the same file. The chat's events carry their own usage. */
export const copilotUsage = {
  format: { mark: /"type": ?"session\.(?:usage_record|compaction_complete)"/, read: copilotRecordUsage },
  poolsSubagents: true,
  gap: () =>
    t(
      "VS Code's chat saves its token counts late and not for each request, so they are an estimate, and unknown in a remote window.",
    ),
} satisfies UsageSource;
