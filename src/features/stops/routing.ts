import { sep } from "node:path";
import { stopOf } from "../../brake/named";
import type { ClosedStop } from "../../brake/entry";
import { findStop } from "../../brake/session";
import { liveWindows, type WindowInfo } from "../../store/presence/watchers";
import type { Home } from "../../store/settings/home";
import { namedActions } from "../../store/named/named-actions";
import { claimShowing, forgetShowings, markSeen, shownBy, unseenStops } from "../../store/presence/notices";
import { readJob } from "../../store/sessions/jobs";
import { SessionLog } from "../../store/sessions/session-log";
import { sessionStatus, type SessionStatus, type StopStatus } from "../status/status";

// Which of several VS Code windows shows what.

const ESCALATE_MS = 15_000;

/** The length of the longest folder of the window that holds `cwd`, or 0. */
export function closeness({ folders }: WindowInfo, cwd: string | undefined): number {
  const comparable = (path: string): string =>
    (process.platform === "win32" ? path.toLowerCase() : path) + (path.endsWith(sep) ? "" : sep);
  const holding = folders.filter((folder) => cwd !== undefined && comparable(cwd).startsWith(comparable(folder)));
  return Math.max(0, ...holding.map((folder) => folder.length));
}

/** The windows in whose workspace the agent works; without one, the focused; without that, all. */
function firstChoices<W extends WindowInfo>(windows: W[], cwd: string | undefined): W[] {
  const best = Math.max(...windows.map((window) => closeness(window, cwd)));
  const closest = windows.filter((window) => closeness(window, cwd) === best);
  const focused = closest.filter((window) => window.focused);
  return focused.length > 0 ? focused : closest;
}

/** Since this window's last look, another may have seen the stop close, and forgotten who had shown it. */
function isStillOpen(home: Home, { id, session, job }: StopStatus): boolean {
  if (job) return readJob(home, job.id)?.open === true;
  if (session) return findStop(new SessionLog(home, session.key).session, id) !== undefined;
  return namedActions(home).some((action) => stopOf(action, home.config)?.id === id);
}

/** Whether this window is to notify of the stop now. It says yes once, unless the window that got that yes closes. */
export function claimNotification(home: Home, stop: StopStatus, windowId: string): boolean {
  const windows = liveWindows(home);
  const shown = shownBy(home, stop.id);
  if (shown.includes(windowId)) return false;
  const showing = shown.filter((id) => id === "" || windows.some((window) => window.id === id)).length;
  const candidates =
    showing === 0
      ? firstChoices(windows, stop.session?.cwd)
      : windows.filter(({ focused }) => focused && showing === 1 && Date.now() - stop.at >= ESCALATE_MS);
  if (!candidates.some(({ id }) => id === windowId) || !claimShowing(home, stop.id, shown.length, windowId))
    return false;
  markSeen(home, stop.id);
  if (isStillOpen(home, stop)) return true;
  forgetShowings(home, stop.id);
  return false;
}

/** The stops whose session ended before anybody saw them. Each is given out once. */
export function takeMissedStops(home: Home): { stop: ClosedStop; session: SessionStatus }[] {
  return unseenStops(home).flatMap(({ stopId, sessionKey }) => {
    const log = new SessionLog(home, sessionKey);
    if (findStop(log.session, stopId) || !markSeen(home, stopId)) return [];
    const stop = log.session.closed.find(({ id, how }) => id === stopId && how === "expired");
    return stop ? [{ stop, session: sessionStatus(log) }] : [];
  });
}
