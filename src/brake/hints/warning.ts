import type { Policy } from "../policy";
import { ruleFor, stopFor } from "../rules";
import type { Situation } from "../rules/rule";
import type { AgentHistory } from "../streaks/history";
import type { Evidence, Hint, Verdict } from "../verdict";

/** A rule's own advice about the loop that it has found, if it has any. */
export function ruleHint(found: Evidence): Hint | undefined {
  const { reason, rule = reason, action, count } = found;
  const advice = ruleFor(found).advise?.(found);
  return advice ? { rule, level: 1, action, count, text: `[Agent Brake] ${advice}` } : undefined;
}

/** The stop that is due, or the warning that one is near. Each loop gets one warning. */
export function stopOrWarning(
  history: AgentHistory,
  situation: Situation,
  policy: Policy,
): Pick<Verdict, "stop" | "hint"> {
  const { step, preset } = situation;
  const stop = stopFor(situation, policy);
  const found = stop ?? stopFor({ ...situation, lookAhead: 1 }, policy);
  if (!found) return {};
  // The end of a turn has no step.
  const { at = found.since, batch } = step ?? {};
  const rule = found.rule ?? found.reason;
  const last = history.warned?.[rule];
  const warned = last !== undefined && last.at >= found.since;
  const warn = (): Pick<Verdict, "hint"> => {
    if (warned) return {};
    history.warned = { ...history.warned, [rule]: { at, batch } };
    return { hint: ruleHint(found) };
  };
  if (!preset.mayStop) return found.reason === "auth" ? warn() : { stop };
  // Repeating a successful call may be deliberate, so a cycle is stopped only after the model could read a warning.
  const hasRead = warned && (batch === undefined || batch !== last.batch);
  if (stop && (stop.reason !== "cycle" || hasRead)) return { stop };
  return found.count > 1 || found.reason === "auth" ? warn() : {};
}
