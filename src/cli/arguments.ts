import { InvalidArgumentError } from "commander";

export function nonEmpty(value: string): string {
  if (value === "") throw new InvalidArgumentError("It must not be empty.");
  return value;
}

/** A day stands for its midnight in local time. */
export function pastDate(value: string): number {
  const [, day = "", time = "T00:00"] = /^(\d{4}-\d\d-\d\d)(T.+)?$/.exec(value) ?? [];
  const at = Date.parse(day + time);
  // Date.parse would take 30 February for a day in March.
  if (!day || Number.isNaN(at) || !new Date(day).toISOString().startsWith(day))
    throw new InvalidArgumentError("It must be a date such as 2026-03-02.");
  return at;
}

export function positiveNumber(value: string): number {
  const number = Number(value);
  if (!(number > 0 && number <= 1e6))
    throw new InvalidArgumentError("It must be a number above 0, and a million at most.");
  return number;
}
