import { setTimeout as sleep } from "node:timers/promises";
import type { Stop } from "../../brake/entry";
import { startErrandsOf } from "../../store/presence/alert";
import { HEARTBEAT_MS } from "../../store/presence/watchers";
import { saveRun, type Run } from "../../store/presence/runs";
import type { Home } from "../../store/settings/home";
import type { Child } from "../../system/processes/child";
import { isInTree } from "../../system/processes/tree";
import type { LiveLog } from "../live/effects";
import { endsByItself } from "../live/hold";
import { RunClock } from "./clock";
import type { RunSessions, RunStop } from "./sessions";

const POLL_MS = 100;
/** An agent that is stopped as its turn ends has this long to print the answer that was paid for. */
const FINISHING_POLLS = 3000 / POLL_MS;

/** Is told, again and again, of the stops that wait for the user's answer. */
export type OnHeld = (stops: Stop[]) => void;

interface Supervised {
  child: Child;
  sessions: RunSessions;
  onHeld: OnHeld;
  /** Is told, again and again, of each folder in which an agent works. */
  onFolder: (cwd: string) => void;
}

/** A script may exit before an agent that it started in the background. */
function isStillWorking({ session, config }: LiveLog, { tree }: Child): boolean {
  const { phase, heardAt, origin } = session;
  const isGone = Date.now() - heardAt > config.goneMinutes * 60_000;
  return phase === "working" && !isGone && origin?.process !== undefined && isInTree(tree, origin.process.pid);
}

/** Watches a run until its command and its agents have finished, or a stop must end it. Returns that stop. */
export async function supervise(
  home: Home,
  run: Run,
  { child, sessions, onHeld, onFolder }: Supervised,
): Promise<RunStop | undefined> {
  const clock = new RunClock(home, run);
  const seenAt = new Map<string, number>();
  for (let polls = 0; ; polls++) {
    if (polls % (HEARTBEAT_MS / POLL_MS) === 0) saveRun(home, run);
    startErrandsOf(home, run.terms.id);
    const { exit, wasInterrupted } = child;
    const mayGoOn = !wasInterrupted && !exit?.signal;
    const logs = sessions.current();
    const isOver = exit && !(mayGoOn && logs.some((log) => isStillWorking(log, child)));
    const stops = sessions.stops();
    for (const { session } of logs) if (session.origin?.cwd) onFolder(session.origin.cwd);
    if (isOver) return stops[0];

    for (const { stop } of stops) if (!seenAt.has(stop.id)) seenAt.set(stop.id, polls);
    const ageOf = ({ stop }: RunStop): number => polls - (seenAt.get(stop.id) ?? polls);
    const mayWait = (one: RunStop): boolean =>
      run.terms.waits &&
      one.isHeld &&
      (endsByItself(one.log, one.stop) || ageOf(one) * POLL_MS < one.log.config.holdMinutes * 60_000);
    const isFinishing = (one: RunStop): boolean => {
      const { phase, prompt } = one.log.session;
      // A turn's end is written just after the stop that it met, so the first poll may be too early to tell.
      return ageOf(one) === 0 || (phase === "idle" && prompt !== undefined && ageOf(one) < FINISHING_POLLS);
    };
    const ending = stops.find((one) => !mayWait(one) && !isFinishing(one));
    if (ending) return ending;

    onHeld(stops.filter(mayWait).map(({ stop }) => stop));
    if (stops.length > 0) clock.skip();
    else clock.tick(logs);
    await sleep(POLL_MS);
  }
}
