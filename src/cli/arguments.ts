import { InvalidArgumentError } from "commander";
import { startOfDay } from "../text/days";
import { t } from "../text/l10n";

export function nonEmpty(value: string): string {
  if (value === "") throw new InvalidArgumentError(t("It must not be empty."));
  return value;
}

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** A day stands for its midnight in local time, and a span such as `12h` for that long ago. */
export function pastDate(value: string): number {
  if (value === "today" || value === "yesterday") return startOfDay(Date.now(), value === "today" ? 0 : -1);
  const [, amount, unit = ""] = /^(\d{1,4}(?:\.\d+)?)([mhdw])$/.exec(value) ?? [];
  if (amount) return Math.max(0, Math.round(Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0)));
  const [, day = "", time = "T00:00"] = /^(\d{4}-\d\d-\d\d)(T.+)?$/.exec(value) ?? [];
  const at = Date.parse(day + time);
  // Date.parse would take 30 February for a day in March.
  if (!day || Number.isNaN(at) || !new Date(day).toISOString().startsWith(day))
    throw new InvalidArgumentError(t("It must be a date such as 2026-03-02, or a span such as 12h or 7d."));
  return at;
}

export function positiveNumber(value: string): number {
  const number = Number(value);
  if (!(number > 0 && number <= 1e6))
    throw new InvalidArgumentError(t("It must be a number above 0, and a million at most."));
  return number;
}
