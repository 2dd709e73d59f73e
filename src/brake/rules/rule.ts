import type { Overrun } from "../budget/limits";
import type { Applied } from "../checks";
import type { Growth } from "../streaks/subagent-tree";
import { timesText } from "../../text/counted";
import { t } from "../../text/l10n";
import type { Step } from "../classify/step";
import { quote } from "../../text/quote";
import type { Preset } from "../presets";
import type { Poll } from "../streaks/polls";
import type { Seen } from "../streaks/recent";
import type { Tallies } from "../streaks/tallies";
import type { Streak } from "../streaks/streak";

export type StopReason = "limit" | "exhausted" | "cycle" | "auth" | "stalled" | "budget" | GateReason;

/** The gate asks about one call before it runs, and Continue allows that call. */
export type GateReason = "dangerous" | "settings";

export function isGateReason(reason: StopReason): reason is GateReason {
  return reason === "dangerous" || reason === "settings";
}

/** Whether a stop is about a loop. Stops by a budget or by the gate have no failed attempts to show. */
export function isLoopReason(reason: StopReason): boolean {
  return reason !== "budget" && !isGateReason(reason);
}

/** Whether a stop is about whole turns, so that no pattern for a call could prevent it. */
export function isAboutTurns({ rule }: { rule?: string | undefined }): boolean {
  return rule === "idle-turns" || rule === "sent-back";
}

/** What the latest event added to: a streak if it failed, a poll if it waited, a repeated result, and any tallies. */
export interface Situation {
  step?: Step | undefined;
  streak?: Streak | undefined;
  poll?: Poll | undefined;
  repeat?: Seen | undefined;
  tallies: Tallies;
  growth?: Growth | undefined;
  checks: Applied;
  preset: Preset;
  /** The factor on the limits of the loop with this key. It doubles each time the user chooses Continue. */
  multiplier: (key: string) => number;
  /** It is 1 when a rule is asked whether one more step would reach its limit, and else 0. */
  lookAhead: number;
}

/** The loop that a rule has found. Closing the stop clears what `key` names. */
export type Loop = Pick<Streak, "key" | "action" | "error" | "count" | "since" | "name" | "mixed">;
export type Facts = Pick<Loop, "action" | "error" | "count" | "mixed"> & { budget?: Overrun | undefined };

/** The loop, if its count has reached the limit. */
export function atLimit(loop: Loop | undefined, limit: number, { multiplier, lookAhead }: Situation): Loop | undefined {
  return loop && loop.count + lookAhead >= limit * multiplier(loop.key) ? loop : undefined;
}

/** `Settings` are the values that the rule reads. Its file declares them, and `policy.ts` gathers them. */
export interface StopRule<Settings = unknown> {
  reason: StopReason;
  /** For a rule that shares its reason with another. */
  id?: string;
  /** The model gets its advice one step before the stop. */
  warns?: true;
  /** Absent for a stop that is opened from outside the engine. */
  check?(situation: Situation, settings: Settings): Loop | undefined;
  /** What happened, in the user's language, as a sentence without its full stop. */
  describe(facts: Facts): string;
  /** The action or the error in the user's language, where what is stored is our own English and not the agent's text. */
  show?(facts: Facts): Partial<Pick<Facts, "action" | "error">>;
  /** The condition on which the rule stops an agent, in the user's language. */
  explain(settings: Settings, preset: Preset): string;
  /**
   * The advice for the model before the stop, or instead of it under `advisory`. Without it, the ladder's hint is used.
   */
  advise?(facts: Facts): string;
}

/** The facts as the values of a sentence, with the agent's words in quotation marks. */
export function quoted({ action, error, count }: Facts): Record<"action" | "error" | "count" | "times", string> {
  return { action: quote(action), error: quote(error), count: String(count), times: timesText(count) };
}

/** Says how often the action itself failed only where every attempt was that very call. */
export function attemptsText(facts: Facts): string {
  if (facts.mixed)
    return facts.error
      ? t("{count} attempts failed with {error}; the last was {action}", quoted(facts))
      : t("{count} attempts failed; the last was {action}", quoted(facts));
  return facts.error
    ? t("{action} failed {times} with {error}", quoted(facts))
    : t("{action} failed {times}", quoted(facts));
}
