import { momentText } from "../../text/days";
import { gaugeText, isWindow, limitName, type Gauge } from "../budget/limits";
import { WINDOW_NAMES } from "../budget/plan";
import type { Evidence, Hint } from "../verdict";
import type { StopRule } from "./rule";

/** Catches a runaway of any shape. The limits are in `budget/limits.ts`, and the driver checks them. */
export const budget: StopRule = {
  reason: "budget",
  describe: ({ action, error, budget }) =>
    budget?.project === undefined
      ? `the ${action} is used up (${error})`
      : `the ${action} of the project ${budget.project} is used up (${error})`,
  explain: () => 'it reaches a limit of the setting "budget"',
};

/** Leaves a part of a subscription for later. */
export const plan: StopRule = {
  reason: "budget",
  id: "plan",
  describe: ({ action, error }) => `the ${action} has reached your limit (${error})`,
  explain: () =>
    'its plan reaches a share in the setting "budget.plan". The stop ends when the window resets, or when you continue',
};

export function budgetStop(gauge: Gauge, calls: number, since: number): Evidence {
  const { scope, unit, value, project, changedAt, period, spent, ceiling } = gauge;
  const overrun = { scope, unit, value, project, changedAt, period, spent, ceiling };
  const about = { action: `${scope}'s budget`, error: gaugeText(gauge), count: calls, since };
  const stop: Evidence = { reason: "budget", key: limitName(gauge), ...about, budget: overrun };
  if (!isWindow(unit)) return stop;
  const error = `${about.error}; it resets on ${momentText(Number(period))}`;
  return { ...stop, rule: plan.id, action: `plan's ${WINDOW_NAMES[unit]}`, error };
}

export function budgetHint(gauge: Gauge, calls: number): Hint {
  const action = `${gauge.scope}'s budget`;
  const text =
    `[Agent Brake] The ${action} is nearly used: ${gaugeText(gauge)}. You will be stopped at the limit. ` +
    "Finish what matters most, and tell the user what remains.";
  return { rule: "budget", level: 0, action, count: calls, text };
}
