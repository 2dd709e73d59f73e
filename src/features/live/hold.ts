import { findStop } from "../../brake/session";
import { logLastingFault } from "../../store/presence/faults";
import { liveWindows, isWatched } from "../../store/presence/watchers";
import { ClockWatch } from "../../system/clock-jump";
import { hasExited } from "../../system/processes/processes";
import type { SessionLog } from "../../store/sessions/session-log";
import { requireWritable } from "../../store/sessions/writable";
import { ParentProcess } from "../../system/processes/caller";
import { openHome } from "../../store/settings/home";
import { judgeAfresh } from "../budget/judge-afresh";

const POLL_MS = 100;
const POLLS_PER_BEAT = 10;
/** A window that is gone may only be reloading, or waiting for its remote connection. */
const WINDOW_GRACE_POLLS = 60_000 / POLL_MS;

/**
 * Waits while the stop is open, someone is there to answer it, and the time allowed has not run out.
 * Returns false if the agent went away meanwhile: an answer taken then would reach nobody.
 */
export async function hold(log: SessionLog, id: string): Promise<boolean> {
  const { home } = log;
  const caller = new ParentProcess();
  const limit = home.config.holdMinutes * 60_000;
  const clock = new ClockWatch();
  const sleep = (): Promise<void> => new Promise((resume) => setTimeout(resume, POLL_MS));
  let polls = 0;
  let graceEnds = 0;
  for (; ; polls++) {
    const stop = findStop(log.session, id);
    if (caller.hasExited() || hasExited(log.session.origin?.process)) return false;
    const attended = clock.hasJustJumped() || isWatched(home) || polls < graceEnds;
    // The polls are counted as well, so that a clock set back cannot hold the agent for longer.
    if (!stop || Math.max(Date.now() - stop.at, polls * POLL_MS) >= limit || !attended) break;
    if (polls % POLLS_PER_BEAT === 0) {
      if (caller.hasHungUp()) return false;
      requireWritable(home);
      log.beat();
      if (stop.budget) {
        log.home = openHome(home.env);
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
