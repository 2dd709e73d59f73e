import { gaugesOf, limitName, type Account, type Gauge, type Scope } from "../../brake/budget/limits";
import { budgetHint, budgetStop } from "../../brake/rules/budget";
import type { Hint } from "../../brake/verdict";
import type { Log } from "../../store/sessions/log";
import { dayTotal } from "../../store/sessions/usage-ledger";
import { localDay } from "../../text/days";
import { openStop } from "./verdicts";

/** A replay has no other sessions beside it, and so no day. */
function accountOf({ home, session: { spend } }: Log, scope: Scope, at: number): Account | undefined {
  if (scope === "day") return home && { ...dayTotal(home, localDay(at)), period: localDay(at) };
  const period = scope === "turn" ? String(spend.turnBegan) : "";
  return { period, spent: spend[scope], grants: spend.grants };
}

/**
 * Stops the session if a limit has been reached. Otherwise, if `mayHint`, each agent and subagent is told once of a limit
 * that is near. `at` is when the event happened, where that is not now.
 */
export function checkLimits(log: Log, subagent: string | undefined, mayHint: boolean, at?: number): Hint | undefined {
  const { spend, stop, stoppedByUser } = log.session;
  if (stop || stoppedByUser || Object.keys(log.config.budget).length === 0 || log.paused) return undefined;
  const time = at !== undefined && at > 0 ? at : log.now;
  const gauges = gaugesOf(log.config.budget, (scope) => accountOf(log, scope, time));
  const reached = gauges.find(({ state }) => state === "reached");
  // A budget is the whole session's, whichever subagent used up the last of it.
  if (reached) openStop(log, budgetStop(reached, spend.turn.calls, spend.turnBegan || time), undefined);
  if (reached || !mayHint) return undefined;

  const warning = (gauge: Gauge): string => [limitName(gauge), gauge.period, gauge.ceiling, subagent].join(" ");
  const near = gauges.find((gauge) => gauge.state === "near" && !spend.warned.includes(warning(gauge)));
  if (!near) return undefined;
  const hint = budgetHint(near, spend.turn.calls);
  log.append([
    { type: "spend", warned: warning(near) },
    { type: "hint", hint, subagent, injected: true },
  ]);
  return hint;
}
