import { windowUse, type PlanReading, type PlanWindow } from "../../brake/budget/plan";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { lastRecord, type PlanSource } from "../plan";
import { t } from "../../text/l10n";

/** Which window is `primary` depends on the plan, so each is known by its length. Some releases are a minute short. */
const WINDOWS_BY_HOURS = new Map<number, PlanWindow>([
  [5, "fiveHour"],
  [168, "week"],
]);

function figuresIn(record: JsonObject | undefined): PlanReading | undefined {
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

/** Codex words the reset in local time, as "7:23 AM" if that is on the same day, or else "Jan 2nd, 2027 7:23 AM". */
function resetIn(message: string, at: number): number | undefined {
  const [, day, time] = /try again at (.+ )?(\d+:\d\d [AP]M)/i.exec(message) ?? [];
  if (time === undefined) return undefined;
  const date = day?.replace(/(?<=\d)[a-z]{2}/, "") ?? new Date(at).toDateString();
  // The seconds are left out of the message.
  return Date.parse(`${date} ${time}`) + 59_000 || undefined;
}

/** A request can be refused before any window shows as full, and then only the turn's error tells of it. */
function inTranscript(file: string): PlanReading | undefined {
  const last = lastRecord(file, /"type": ?"(?:token_count|task_started|task_complete)"/);
  const isCount = asObject(last?.payload)?.type === "token_count";
  const figures = figuresIn(isCount ? last : lastRecord(file, /"type": ?"token_count"/));
  if (Object.values(figures?.windows ?? {}).some(({ used }) => used >= 100)) return figures;
  const error = asObject(asObject(last?.payload)?.error);
  if (!last || error?.codex_error_info !== "usage_limit_exceeded") return figures;
  const at = timeOf(last) || Date.now();
  return { at, windows: figures?.windows ?? {}, refusedUntil: resetIn(asString(error.message) ?? "", at) };
}

/** A session that gives no figures uses an API key or another provider, so the plan's limits are not for it. */
export const codexPlan: PlanSource = {
  gap: () => t("A run with an API key or another provider gives no figures, and is not limited."),
  inTranscript,
};
