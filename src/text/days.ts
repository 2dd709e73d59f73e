import { language } from "./l10n";

/** The day in local time, as in `2026-03-02`. A hook cannot afford to load a locale for it. */
export function localDay(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Midnight in local time. */
export function startOfDay(at: number, daysLater = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** A moment in local time, as in `Mar 2, 03:14`. It does not change as time passes. */
export function momentText(at: number): string {
  const parts = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  return new Date(at).toLocaleString(language(), parts);
}
