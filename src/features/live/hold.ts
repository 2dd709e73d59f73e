import type { Stop } from "../../brake/entry";
import { findStop, type Session } from "../../brake/session";
import { logLastingFault } from "../../store/presence/faults";
import { keepListening } from "../../store/presence/alert";
import { isAlerted } from "../../store/presence/sent-alerts";
import { liveWindows, isWatched } from "../../store/presence/watchers";
import { ClockWatch } from "../../system/clock-jump";
import { hasExited } from "../../system/processes/processes";
import { isOwned } from "../../store/presence/runs";
import type { SessionLog } from "../../store/sessions/session-log";
import { requireWritable } from "../../store/sessions/writable";
import { ParentProcess } from "../../system/processes/caller";
import { openHome } from "../../store/settings/home";
import { LONGEST_HOLD_MS, resetsSoon } from "../budget/plans";
import { judgeAfresh } from "../budget/judge-afresh";

const POLL_MS = 100;
const POLLS_PER_BEAT = 10;
/** A window that is gone may only be reloading, or waiting for its remote connection. */
const WINDOW_GRACE_POLLS = 60_000 / POLL_MS;

/** A stop at a plan's limit needs nobody, if the window resets while a hook can still wait. */
export function endsByItself({ config }: SessionLog, { budget }: Stop): boolean {
  return config.holdMinutes > 0 && resetsSoon(budget);
}

/** The stop is open, or the user has stopped the agent at it. */
export function stands(session: Session, id: string): boolean {
  return findStop(session, id) !== undefined || session.stoppedByUser?.id === id;
}

/**
 * Keeps the agent waiting at a stop. "While watched" lasts as long as someone is there to answer, and at most for
 * `holdMinutes`. "While owned" lasts until `brake run` ends the agent, unless the stop is lifted first.
 * Every hold ends at the `deadline`, if the agent sets one.
 * Returns false if the agent went away meanwhile: an answer taken then would reach nobody.
 */
export async function hold(
  log: SessionLog,
  id: string,
  howLong: "while watched" | "while owned" | "until lifted",
  deadline = Infinity,
): Promise<boolean> {
  const { home } = log;
  const caller = new ParentProcess();
  const limit = home.config.holdMinutes * 60_000;
  const clock = new ClockWatch();
  const sleep = (): Promise<void> => new Promise((resume) => setTimeout(resume, POLL_MS));
  const began = Date.now();
  const longest = Math.min(LONGEST_HOLD_MS, deadline - began);
  let polls = 0;
  let graceEnds = 0;
  for (; ; polls++) {
    const stop = findStop(log.session, id);
    if (caller.hasExited() || hasExited(log.session.origin?.process)) return false;
    const attended = clock.hasJustJumped() || isWatched(home) || polls < graceEnds || (stop && isAlerted(home, stop));
    // The polls are counted as well, so that a clock set back cannot hold the agent for longer.
    const mayBeAnswered = stop && attended && Math.max(Date.now() - stop.at, polls * POLL_MS) < limit;
    const goesOn =
      howLong === "while watched" ? mayBeAnswered || (stop && endsByItself(log, stop)) : stands(log.session, id);
    if (howLong === "while owned" && !isOwned(home, log.session.origin)) break;
    if (!goesOn || Math.max(Date.now() - began, polls * POLL_MS) >= longest) break;
    if (polls % POLLS_PER_BEAT === 0) {
      if (caller.hasHungUp()) return false;
      requireWritable(home);
      log.beat();
      keepListening(home);
      if (stop?.budget) {
        log.home = openHome(home.env, { remembers: true });
        judgeAfresh(log);
      }
      if (liveWindows(home).length > 0) graceEnds = polls + WINDOW_GRACE_POLLS;
    }
    await sleep();
    log.refresh();
  }
  // A deletion of the state may have taken the attendant first, and not have reached the log yet.
  if (polls > 0 && findStop(log.session, id)) await sleep();
  log.refresh();
  if (!log.session.origin) {
    const lost = `${home.state} was deleted or damaged while an agent was held`;
    logLastingFault(home.root, `${lost}. Stop ${id} and the counts are lost, and the agent has gone on.`);
  }
  return !caller.hasHungUp();
}
