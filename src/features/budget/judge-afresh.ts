import { confirms } from "../../brake/budget/limits";
import { budgetStop } from "../../brake/rules/budget";
import { openStops } from "../../brake/session";
import { markSeen } from "../../store/presence/notices";
import type { Log, NewFact } from "../../store/sessions/log";
import { withGrantLock } from "../../store/sessions/usage-ledger";
import { newId } from "../../system/files";
import { localDay } from "../../text/days";
import { gaugesFor } from "./gauges";

/**
 * Closes a budget's stop that no longer says what is so: its limit has changed, or another session got a grant for it.
 * If a limit is still reached, a stop for that one takes its place, so that Continue allows what the stop says.
 */
export function judgeAfresh(log: Log): void {
  const stop = openStops(log.session).find(({ budget, parked }) => budget && parked === undefined);
  const overrun = stop?.budget;
  const { home } = log;
  if (!home || !stop || !overrun) return;
  // Midnight alone does not let a runaway go on that nobody has looked at.
  const gauges = gaugesFor(log, overrun.scope === "day" ? overrun.period : localDay(log.now));
  if (gauges.some((gauge) => confirms(gauge, overrun))) return;

  const facts: NewFact[] = [{ type: "close", stop: stop.id, how: "lifted" }];
  const reached = gauges.find(({ state }) => state === "reached");
  if (reached) {
    const id = newId();
    facts.push({ type: "stop", stop: { ...budgetStop(reached, stop.count, stop.since), id, at: log.now } });
    if (stop.turnEnded) facts.push({ type: "release", stop: id });
  }
  withGrantLock(home, () => log.append(facts));
  markSeen(home, stop.id);
}
