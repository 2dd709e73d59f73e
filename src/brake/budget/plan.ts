import { t } from "../../text/l10n";

// A subscription allows so much work in each of its windows. Only the vendor can count that, so we go by its figures.

export const WINDOWS = ["fiveHour", "week"] as const;
export type PlanWindow = (typeof WINDOWS)[number];

export function windowName(window: PlanWindow): string {
  return window === "week" ? t("weekly window") : t("five-hour window");
}

export interface WindowUse {
  /** In percent. */
  used: number;
  resetsAt: number;
}

/** What an agent has said about its plan at one moment. */
export interface PlanReading {
  at: number;
  windows: Partial<Record<PlanWindow, WindowUse>>;
  /** The vendor has refused a request, and will go on doing so until then. */
  refusedUntil?: number | undefined;
}

/** Takes the figures as the agents give them: a percentage, and a time in seconds. */
export function windowUse(used: unknown, resetSeconds: unknown): WindowUse | undefined {
  if (typeof used !== "number" || typeof resetSeconds !== "number") return undefined;
  const resetsAt = new Date(resetSeconds * 1000).getTime();
  return used >= 0 && resetsAt > 0 ? { used, resetsAt } : undefined;
}

export function percentText(percent: number): string {
  return `${Number(percent.toFixed(1))}%`;
}
