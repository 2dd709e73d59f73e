import type { Overrun } from "./budget/limits";
import type { Counted } from "./budget/spend";
import type { Applied } from "./checks";
import type { Level } from "./hints/ladder";
import type { Loop, StopReason } from "./rules/rule";

/** Advice for the model's next step. */
export interface Hint {
  /** `ladder`, or the name of another rule that advises. */
  rule: string;
  level: Level;
  action: string;
  count: number;
  text: string;
  /** The id of the user's remedy that it passes on. */
  remedy?: string;
}

/** Why a stop opens. */
export interface Evidence extends Loop {
  reason: StopReason;
  /** The rule, where several give that reason. */
  rule?: string | undefined;
  budget?: Overrun | undefined;
  /** The factor by which Continue had raised the limits, if it had. */
  multiplier?: number | undefined;
}

/** What the engine decides about one call. If both a stop and a hint apply, only the stop is set. */
export interface Verdict {
  level: Level;
  hint?: Hint | undefined;
  stop?: Evidence | undefined;
  /** The key of the streak that the step added to. */
  streak?: string | undefined;
  /** The names of the tallies that it added to. */
  tallies?: string[];
  checks?: Applied;
  /** For a `spend` entry. */
  counted?: Counted;
}
