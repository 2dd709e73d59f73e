import { gaugesOf, limitName, type Account, type Gauge, type Scope } from "../../brake/budget/limits";
import { budgetHint, budgetStop } from "../../brake/rules/budget";
import type { Evidence, Hint } from "../../brake/verdict";
import type { Log } from "../../store/sessions/log";
import { dayTotal } from "../../store/sessions/usage-ledger";
import { localDay } from "../../text/days";

/** A replay has no other sessions beside it, and so no day. */
function accountOf({ home, session: { spend } }: Log, scope: Scope, at: number): Account | undefined {
  if (scope === "day") return home && { ...dayTotal(home, localDay(at)), period: localDay(at) };
  const period = scope === "turn" ? String(spend.turnBegan) : "";
  return { period, spent: spend[scope], grants: spend.grants };
}

/** The limit that has been reached, if one has. Otherwise each agent and subagent is told once of one that is near. */
export function checkBudget(
  log: Log,
  subagent: string | undefined,
  mute: boolean,
  at: number,
): { stop?: Evidence; hint?: Hint } {
  const { spend } = log.session;
  const gauges = gaugesOf(log.config.budget, (scope) => accountOf(log, scope, at));
  const reached = gauges.find(({ state }) => state === "reached");
  if (reached) return { stop: budgetStop(reached, spend.turn.calls, spend.turnBegan || at) };
  const warning = (gauge: Gauge): string => [limitName(gauge), gauge.period, gauge.ceiling, subagent].join(" ");
  const near = gauges.find((gauge) => gauge.state === "near" && !spend.warned.includes(warning(gauge)));
  if (!near || mute) return {};
  const hint = budgetHint(near, spend.turn.calls);
  log.append([
    { type: "spend", warned: warning(near) },
    { type: "hint", hint, subagent, injected: true },
  ]);
  return { hint };
}
