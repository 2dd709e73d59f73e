import { isAttended } from "../../store/presence/attendants";
import { ClockWatch } from "../../system/clock-jump";
import { hasExited } from "../../system/processes";
import type { SessionLog } from "../../store/sessions/session-log";
import { requireWritable } from "../../store/sessions/writable";

const POLL_MS = 100;
const POLLS_PER_BEAT = 10;

/**
 * Waits while the session's stop is open, someone is there to answer it, and the time allowed has not run out.
 * Returns false if the agent went away meanwhile: an answer taken then would reach nobody.
 */
export async function hold(log: SessionLog): Promise<boolean> {
  const { home } = log;
  const parent = process.ppid;
  const limit = home.config.holdMinutes * 60_000;
  const clock = new ClockWatch();
  for (let polls = 0; ; polls++) {
    const { stop, origin } = log.session;
    if (process.ppid !== parent || hasExited(origin?.process)) return false;
    const attended = clock.hasJustJumped() || isAttended(home);
    // The polls are counted as well, so that a clock set back cannot hold the agent for longer.
    if (!stop || Math.max(Date.now() - stop.at, polls * POLL_MS) >= limit || !attended) return true;
    if (polls % POLLS_PER_BEAT === 0) {
      requireWritable(home);
      log.beat();
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    log.refresh();
  }
}
