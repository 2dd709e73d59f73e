import { OWN_SESSION } from "../../agents";
import type { Stop } from "../../brake/entry";
import { findStop } from "../../brake/session";
import { sessionsOfRun, type Run, type RunOutcome } from "../../store/presence/runs";
import type { Home } from "../../store/settings/home";
import { LiveLog } from "../live/effects";
import { record } from "../live/record";
import { announceStop, isRepeat } from "../status/announce";

export interface RunStop {
  log: LiveLog;
  stop: Stop;
  /** The user can still answer it, and its agent still waits. */
  isHeld: boolean;
}

/** The sessions of one run, as their logs stand. */
export class RunSessions {
  private readonly logs = new Map<string, LiveLog>();

  constructor(
    private readonly home: Home,
    private readonly run: Run,
  ) {}

  /** Reads on in every log. The session that was heard from last comes first. */
  current(): LiveLog[] {
    const { home, run, logs } = this;
    for (const key of sessionsOfRun(home, run.terms.id)) if (!logs.has(key)) logs.set(key, new LiveLog(home, key));
    for (const log of logs.values()) log.refresh();
    // A session may have been resumed elsewhere since.
    const ours = [...logs.values()].filter(({ session }) => session.origin?.run?.id === run.terms.id);
    return ours.sort((a, b) => b.session.heardAt - a.session.heardAt);
  }

  /** The stops that stand, and those with which a session has ended. */
  stops(): RunStop[] {
    const { began } = this.run;
    return this.current().flatMap((log) => {
      const { session } = log;
      const expired = session.closed.find(({ how, closedAt }) => how === "expired" && closedAt >= began);
      const stop = session.stoppedByUser ?? session.stop ?? expired;
      // A session that is resumed may begin with an old stop, which its first prompt closes.
      if (!stop || (stop.at < began && stop.parked === undefined && log.lastBeat() < began)) return [];
      const open = findStop(session, stop.id);
      return { log, stop, isHeld: open !== undefined && !open.turnEnded };
    });
  }

  /** Counts what was spent since each agent's last hook, and ends the sessions whose agents could not. */
  close(stopped: RunStop | undefined): RunOutcome {
    // Its hook may have been ended between writing the stop and sending its alert, which goes out only once.
    if (stopped && stopped.stop.at >= this.run.began && !stopped.stop.parked && !isRepeat(this.home, stopped.stop))
      announceStop(this.home, stopped.stop, stopped.log.session.origin);
    for (const log of this.current()) if (log.session.phase !== "ended") record(log, { type: "end", can: {} });
    const heard = this.current().find(({ session }) => session.origin?.agent !== OWN_SESSION.id);
    const { stop, log = heard } = stopped ?? {};
    return { at: Date.now(), session: log?.session.origin?.session, stop };
  }
}
