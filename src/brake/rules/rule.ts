import type { Policy } from "../policy";
import type { Attempt, Streak } from "../streaks/streak";

export type StopReason = "limit" | "exhausted" | "cycle" | "auth" | "stalled" | GateReason;

/** The gate asks about one call before it runs, and Continue allows that call. */
export type GateReason = "dangerous" | "settings";

export function isGateReason(reason: StopReason): reason is GateReason {
  return reason === "dangerous" || reason === "settings";
}

export interface Situation {
  /** The streak that the latest step added to. */
  streak: Streak;
  latest: Attempt;
  policy: Policy;
  /** What thresholds are multiplied by: it doubles each time the user chooses Continue. */
  limitMultiplier: number;
}

export type StopRule = (situation: Situation) => StopReason | undefined;
