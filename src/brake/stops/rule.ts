import type { Policy } from "../policy";
import type { Attempt, Streak } from "../streak";

export type StopReason = "limit" | "exhausted" | "cycle" | "auth" | "stalled";

export interface Situation {
  /** The streak that the latest step added to. */
  streak: Streak;
  latest: Attempt;
  policy: Policy;
  /** What thresholds are multiplied by: it doubles each time the user chooses Continue. */
  patience: number;
}

export type StopRule = (situation: Situation) => StopReason | undefined;
