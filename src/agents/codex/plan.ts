import { windowUse, type PlanReading, type PlanWindow } from "../../brake/budget/plan";
import { asNumber, asObject } from "../../system/json";
import { timeOf } from "../history/history";
import { lastRecord, type PlanSource } from "../plan";
import { t } from "../../text/l10n";

/** Which window is `primary` depends on the plan, so each is known by its length. Some releases are a minute short. */
const WINDOWS_BY_HOURS = new Map<number, PlanWindow>([
  [5, "fiveHour"],
  [168, "week"],
]);

function inTranscript(file: string): PlanReading | undefined {
  const record = lastRecord(file, /"type": ?"token_count"/);
  const limits = asObject(asObject(record?.payload)?.rate_limits);
  if (!record || !limits) return undefined;
  const windows: PlanReading["windows"] = {};
  for (const limit of [limits.primary, limits.secondary].map(asObject)) {
    const name = WINDOWS_BY_HOURS.get(Math.round((asNumber(limit?.window_minutes) ?? 0) / 60));
    const use = windowUse(limit?.used_percent, limit?.resets_at);
    if (name && use) windows[name] = use;
  }
  return Object.keys(windows).length > 0 ? { at: timeOf(record) || Date.now(), windows } : undefined;
}

/** A session that gives no figures uses an API key or another provider, so the plan's limits are not for it. */
export const codexPlan: PlanSource = {
  gap: () => t("A run with an API key or another provider gives no figures, and is not limited."),
  inTranscript,
};
