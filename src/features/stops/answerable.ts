import type { Closure } from "../../brake/entry";
import { namedActions } from "../../store/named/named-actions";
import { storedItems } from "../../store/presence/inbox";
import { hasStop, storedJobs } from "../../store/sessions/jobs";
import { SessionLog, storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";
import { Overview } from "../status/overview";
import { jobStop, sessionStatus, stopsOf, type StopStatus } from "../status/status";

// A stop takes an answer until the user has dealt with it, however long ago its session ended.

/** The session in which a stop has closed, and how. The inbox knows where to look, unless its row was dismissed. */
function findClosed(home: Home, id: string): { stop: StopStatus; how: Closure } | undefined {
  const item = storedItems(home).find((stored) => stored.id === id || stored.stop === id);
  for (const key of item?.session === undefined ? storedSessions(home).map((one) => one.key) : [item.session]) {
    const log = new SessionLog(home, key);
    const closed = log.session.closed.findLast((stop) => stop.id === (item?.stop ?? id));
    if (closed)
      return { stop: { ...closed, session: sessionStatus(log), turnEnded: true, ended: true }, how: closed.how };
  }
  return undefined;
}

/** The stop with this id, if it is open, is that of a parked job, or ended with its session and had no answer. */
export function answerable(home: Home, id: string): StopStatus | undefined {
  const job = storedJobs(home).find((one) => (one.open || one.parked) && hasStop(one, id));
  if (job) return jobStop(home, job);
  const open = stopsOf(home, new Overview(home).liveLogs(), namedActions(home)).find((stop) => stop.id === id);
  if (open) return open;
  const closed = findClosed(home, id);
  // A job's stop lives with the job, so what one of its runs still holds is out of date.
  return closed?.how === "expired" && closed.stop.session?.job === undefined ? closed.stop : undefined;
}

/** The stop with this id, if the user chose Stop Agent there and has not taken its ended session up again. */
export function haltedStop(home: Home, id: string): StopStatus | undefined {
  const { stop, how } = findClosed(home, id) ?? {};
  const { stoppedByUser, phase, job } = stop?.session ?? {};
  return how === "halt" && stoppedByUser && phase === "ended" && job === undefined ? stop : undefined;
}

/** The stop with this id, if its limit has changed or has room again, and no other has taken its place. */
export function liftedStop(home: Home, id: string): StopStatus | undefined {
  for (const log of new Overview(home).liveLogs()) {
    const lifted = log.session.closed.find((stop) => stop.id === id && stop.how === "lifted");
    if (lifted && !log.session.stop)
      return { ...lifted, session: sessionStatus(log), turnEnded: lifted.turnEnded === true };
  }
  return undefined;
}

export function notAnswerable(id: string): UserError {
  return new UserError(t("no open stop has the id {id}; it may have been closed already", { id: excerpt(id, 40) }));
}
