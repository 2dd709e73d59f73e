import { momentText } from "../../text/days";
import { inEnglish, t } from "../../text/l10n";
import { budgetName, gaugeText, limitName, type Gauge, type Overrun } from "../budget/limits";
import type { Evidence, Hint } from "../verdict";
import type { Facts, StopRule } from "./rule";

function overrunWords(overrun: Overrun & Pick<Gauge, "ceiling">): Pick<Facts, "action" | "error"> {
  const [action, used] = [budgetName(overrun), gaugeText(overrun)];
  if (overrun.scope !== "plan") return { action, error: used };
  return { action, error: t("{used}; it resets on {reset}", { used, reset: momentText(Number(overrun.period)) }) };
}

/** Version 0.2.0 stored the amounts only as English words. */
function show({ action, error, budget }: Facts): Pick<Facts, "action" | "error"> {
  if (budget?.ceiling === undefined) return { action: budget ? budgetName(budget) : action, error };
  return overrunWords({ ...budget, ceiling: budget.ceiling });
}

/** Catches a runaway of any shape. The limits are in `budget/limits.ts`, and the driver checks them. */
export const budget: StopRule = {
  reason: "budget",
  show,
  describe(facts) {
    const { action: budget, error: used } = show(facts);
    const project = facts.budget?.project;
    return project === undefined
      ? t("the {budget} is used up ({used})", { budget, used })
      : t("the {budget} of the project {project} is used up ({used})", { budget, project, used });
  },
  explain: () => t('it reaches a limit of the setting "budget"'),
};

/** Leaves a part of a subscription for later. */
export const plan: StopRule = {
  reason: "budget",
  id: "plan",
  show,
  describe(facts) {
    const { action: window, error: used } = show(facts);
    return t("the {window} has reached your limit ({used})", { window, used });
  },
  explain: () =>
    t(
      'its plan reaches a share in the setting "budget.plan". The stop ends when the window resets, or when you continue',
    ),
};

export function budgetStop(gauge: Gauge, calls: number, since: number): Evidence {
  const { scope, unit, value, project, changedAt, period, spent, ceiling } = gauge;
  const overrun = { scope, unit, value, project, changedAt, period, spent, ceiling };
  const words = inEnglish(() => overrunWords(overrun));
  const stop: Evidence = { reason: "budget", key: limitName(gauge), ...words, count: calls, since, budget: overrun };
  return scope === "plan" ? { ...stop, rule: plan.id } : stop;
}

export function budgetHint(gauge: Gauge, calls: number): Hint {
  const { action, error: used } = inEnglish(() => overrunWords(gauge));
  const text =
    `[Agent Brake] The ${action} is nearly used: ${used}. You will be stopped at the limit. ` +
    "Finish what matters most, and tell the user what remains.";
  return { rule: "budget", level: 0, action, count: calls, text };
}
