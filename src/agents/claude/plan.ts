import { windowUse, type PlanReading, type PlanWindow } from "../../brake/budget/plan";
import { asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { lastRecord, type PlanSource } from "../plan";
import { t } from "../../text/l10n";

const WINDOWS = new Map<string, PlanWindow>([
  ["five_hour", "fiveHour"],
  ["seven_day", "week"],
]);

/** With any of these set, requests are billed apart from the plan. Only whether they are set is looked at. */
const BILLED_APART = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "CLAUDE_CODE_USE_BEDROCK",
  "CLAUDE_CODE_USE_VERTEX",
  "CLAUDE_CODE_USE_FOUNDRY",
];

function lastResponse(transcript: string | undefined): JsonObject | undefined {
  return lastRecord(transcript, /"type": ?"assistant"/);
}

/** The transcript has no figures, but it tells of a refusal. That may be for a window of one model alone. */
function inTranscript(file: string): PlanReading | undefined {
  const record = lastResponse(file);
  const quota = record?.isApiErrorMessage === true ? asObject(record.quotaLimits) : undefined;
  const use = quota?.status === "rejected" ? windowUse(100, quota.resetsAt) : undefined;
  if (!record || !use) return undefined;
  const name = WINDOWS.get(asString(quota?.rateLimitType) ?? "");
  return { at: timeOf(record) || Date.now(), windows: name ? { [name]: use } : {}, refusedUntil: use.resetsAt };
}

/** The payload of the status line. */
function inPayload(payload: JsonObject): { session: string; reading: PlanReading } | undefined {
  const limits = asObject(payload.rate_limits);
  if (!limits) return undefined;
  const windows: PlanReading["windows"] = {};
  for (const [key, name] of WINDOWS) {
    const use = windowUse(asObject(limits[key])?.used_percentage, asObject(limits[key])?.resets_at);
    if (use) windows[name] = use;
  }
  // An idle session draws its status line again with the figures of its last response, however old that is.
  const at = timeOf(lastResponse(asString(payload.transcript_path)) ?? {}) || Date.now();
  return { session: asString(payload.session_id) ?? "", reading: { at, windows } };
}

export const claudePlan: PlanSource = {
  gap: () =>
    t(
      "Only an interactive session in a terminal gives figures, unless its project has a status line of its own. Other runs, such as claude -p, go by the latest of those. A run with an API key is not limited.",
    ),
  inTranscript,
  inPayload,
  drawsOnPlan: (env) => !BILLED_APART.some((name) => env[name]),
};
