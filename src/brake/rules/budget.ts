import { gaugeText, limitName, type Gauge } from "../budget/limits";
import type { Evidence, Hint } from "../verdict";
import type { StopRule } from "./rule";

/** Catches a runaway of any shape. The limits are in `budget/limits.ts`, and the driver checks them. */
export const budget: StopRule = {
  reason: "budget",
  describe: ({ action, error }) => `the ${action} is used up (${error})`,
  explain: () => 'it reaches a limit of the setting "budget". Continue grants as much again',
};

export function budgetStop(gauge: Gauge, calls: number, since: number): Evidence {
  const { scope, unit, value, project, changedAt, period, spent, ceiling } = gauge;
  const overrun = { scope, unit, value, project, changedAt, period, spent, ceiling };
  const about = { action: `${scope}'s budget`, error: gaugeText(gauge), count: calls, since };
  return { reason: "budget", key: limitName(gauge), ...about, budget: overrun };
}

export function budgetHint(gauge: Gauge, calls: number): Hint {
  const action = `${gauge.scope}'s budget`;
  const text =
    `[Agent Brake] The ${action} is nearly used: ${gaugeText(gauge)}. You will be stopped at the limit. ` +
    "Finish what matters most, and tell the user what remains.";
  return { rule: "budget", level: 0, action, count: calls, text };
}
