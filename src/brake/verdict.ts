import type { Level } from "./hints/ladder";
import type { StopReason } from "./rules/rule";

/** Advice for the model's next step. */
export interface Hint {
  /** `ladder`, or the name of another rule that advises. */
  rule: string;
  level: Level;
  action: string;
  count: number;
  text: string;
}

/** Why a stop opens. */
export interface Evidence {
  reason: StopReason;
  /** The streak that closing the stop clears. */
  key: string;
  action: string;
  error: string;
  count: number;
  since: number;
  /** The name that the agent gave the action, if any. */
  name?: string | undefined;
}

/** What the engine makes of one step. Where both would apply, there is a stop and no hint. */
export interface Verdict {
  level: Level;
  hint?: Hint;
  stop?: Evidence;
}
