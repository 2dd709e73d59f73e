import { limitName, type Gauge } from "../../brake/budget/limits";
import { budgetHint, budgetStop } from "../../brake/rules/budget";
import type { Hint } from "../../brake/verdict";
import type { Log } from "../../store/sessions/log";
import { localDay } from "../../text/days";
import { gaugesFor } from "../budget/gauges";
import { judgeAfresh } from "../budget/judge-afresh";
import { openStop } from "./verdicts";

/**
 * Stops the session if a limit has been reached. Otherwise, if `mayHint`, each agent and subagent is told once of a limit
 * that is near. `at` is when the event happened, where that is not now.
 */
export function checkLimits(
  log: Log,
  subagent: string | undefined,
  mayHint: boolean,
  at?: number,
  isFinishing = false,
): Hint | undefined {
  judgeAfresh(log);
  const { spend, stop, stoppedByUser } = log.session;
  if (stop || stoppedByUser || log.paused) return undefined;
  const time = at !== undefined && at > 0 ? at : log.now;
  // Work that is done has no need to wait for a plan. If it is sent back, it waits at its next call.
  const gauges = gaugesFor(log, localDay(time)).filter(({ scope }) => scope !== "plan" || !isFinishing);
  const reached = gauges.find(({ state }) => state === "reached");
  // A budget is the whole session's, whichever subagent used up the last of it.
  if (reached) openStop(log, budgetStop(reached, spend.turn.calls, spend.turnBegan || time), undefined);
  if (reached || !mayHint) return undefined;

  const warning = (gauge: Gauge): string => [limitName(gauge), gauge.period, gauge.ceiling, subagent].join(" ");
  // At a plan's limit the work only waits, so the model has no reason to cut it short.
  const near = gauges.find(
    (gauge) => gauge.state === "near" && gauge.scope !== "plan" && !spend.warned.includes(warning(gauge)),
  );
  if (!near) return undefined;
  const hint = budgetHint(near, spend.turn.calls);
  log.append([
    { type: "spend", warned: warning(near) },
    { type: "hint", hint, subagent, injected: true },
  ]);
  return hint;
}

export function isOverBudget(log: Log): boolean {
  return gaugesFor(log, localDay(log.now)).some(({ state }) => state === "reached");
}
