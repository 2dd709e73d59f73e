import { logFault } from "../../store/presence/faults";
import { SessionLog, storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { hasNewResponses } from "./responses";
import { countSpending } from "./spending";

/** Only this many of the latest sessions are looked at, which bounds a hook's time. */
const LATEST = 8;

/**
 * Counts what sessions have spent after their last hook: a record that was written late, a compaction that no hook
 * follows, or the last response of an agent that was killed. `current` is the transcript that a hook is about to count.
 */
export function countLateSpending(home: Home, current?: string): void {
  // If a session has gone on under another id, its transcript is the later one's to count.
  const taken = new Set([current]);
  for (const { key } of storedSessions(home).slice(0, LATEST)) {
    try {
      const log = new SessionLog(home, key);
      const transcript = log.session.origin?.transcript;
      if (!taken.has(transcript) && hasNewResponses(log.session, log.now)) countSpending(log, { late: true });
      taken.add(transcript);
    } catch (error) {
      logFault(home.root, `counting what ${key} has spent: ${messageOf(error)}`);
    }
  }
}
