import type { Policy } from "../policy";
import type { Streak } from "../streak";

export type StopReason = "limit" | "exhausted" | "cycle" | "auth" | "stalled";

export interface Situation {
  /** The streak that the latest step added to. */
  streak: Streak;
  policy: Policy;
  /** What thresholds are multiplied by: it doubles each time the user chooses Continue. */
  patience: number;
}

export type StopRule = (situation: Situation) => StopReason | undefined;
