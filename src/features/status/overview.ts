import { latestFault } from "../../store/presence/faults";
import type { Home } from "../../store/settings/home";
import { namedActions } from "../../store/named/named-actions";
import { pausedUntil } from "../../store/sessions/pause";
import { hasExited } from "../../system/processes/processes";
import { inProject, type ProjectHome } from "../../store/settings/project";
import { endsWithEnd, SessionLog, storedSessions, waitingSessions } from "../../store/sessions/session-log";
import { actionsOf, sessionStatus, stopsOf, type Status } from "./status";
import { localDay } from "../../text/days";
import { openStops } from "../../brake/session";
import { readableTotal } from "../budget/gauges";
import { judgeAfresh } from "../budget/judge-afresh";
import { announceUnanswered } from "./announce";
import { shownGauges } from "./gauges";
import { diskLapses, hookLapses, ledgerLapses, projectLapses, settingsLapses, type Lapse } from "./lapses";
import { Unheard } from "./unheard";
import { inboxOf } from "./inbox";
import { tellApart } from "./label";
import { plansInUse, readPlanOf } from "../budget/plans";
import { findAgent } from "../../agents";
import { modifiedAt } from "../../system/files";
import { isSandboxed } from "../../agents/sandbox";

/** Reads the state directory, and keeps the sessions that matter at hand so that a second look is cheap. */
export class Overview {
  private readonly logs = new Map<string, SessionLog>();
  /** The sessions that the next look reads for the first time. */
  private readonly wanted = new Set<string>();
  /** When each stored session had been written, as of the last scan. */
  private scanned = new Map<string, number>();
  private lastHeard = 0;
  private readonly unheard = new Unheard();
  /** When each session's transcript had been written, as of the last look at its plan. */
  private readonly plansRead = new WeakMap<SessionLog, number | undefined>();
  /** Sessions in one folder share its settings, which are read once for each look. */
  private places = new WeakMap<Home, Map<string | undefined, ProjectHome>>();
  /** The checks that read many files are made once for each scan, and at every look while one of them fails. */
  private checksAreDue = true;

  constructor(public home: Home) {
    this.scan();
  }

  /** Looks for sessions that are not at hand. It costs one `stat` for each stored session. */
  scan(): void {
    this.checksAreDue = true;
    const horizon = Date.now() - this.home.config.goneMinutes * 60_000;
    const stored = storedSessions(this.home);
    for (const { key, modified } of stored)
      if (modified > horizon && modified !== this.scanned.get(key) && !endsWithEnd(this.home, key)) this.load(key);
    this.scanned = new Map(stored.map(({ key, modified }) => [key, modified]));
    this.lastHeard = Math.max(this.lastHeard, stored[0]?.modified ?? 0);
  }

  load(key: string): void {
    if (!this.logs.has(key)) this.wanted.add(key);
  }

  /** The sessions that are still going on, brought up to date. */
  liveLogs(mayWrite = !isSandboxed(this.home)): SessionLog[] {
    this.places = new WeakMap();
    for (const key of waitingSessions(this.home)) this.load(key);
    for (const log of this.logs.values()) {
      log.home = this.home;
      log.refresh();
    }
    for (const key of this.wanted) {
      this.logs.set(key, new SessionLog(this.home, key, this.place, true));
      this.wanted.delete(key);
    }
    for (const log of this.logs.values()) {
      this.lastHeard = Math.max(this.lastHeard, log.session.heardAt);
      if (this.isGone(log)) this.retire(log, mayWrite);
    }
    return [...this.logs.values()];
  }

  status(): Status {
    const { home } = this;
    const { enabled } = home.config;
    const ofDisk = enabled && this.checksAreDue ? diskLapses(home) : [];
    const mayWrite = ofDisk.length === 0 && !isSandboxed(home);
    const logs = enabled ? this.liveLogs(mayWrite) : [];
    if (ofDisk.length === 0) for (const log of logs) this.readPlan(log);
    // A job's stop is judged when its next run begins.
    for (const log of logs) if (log.session.origin?.job === undefined && mayWrite) judgeAfresh(log);
    const named = enabled ? namedActions(home) : [];
    const stops = stopsOf(home, logs, named);
    const day = localDay(Date.now());
    const today = readableTotal(home, day);
    const logged = latestFault(home, this.lastHeard);
    const [lapse] = enabled
      ? this.lapses(logs, ofDisk, today === undefined, logged !== undefined)
      : settingsLapses(home);
    const [sessions, actions] = [logs.map(sessionStatus), actionsOf(home, logs, named)];
    tellApart([...sessions, ...[...actions, ...stops].flatMap(({ session }) => session ?? [])]);
    return {
      sessions,
      actions,
      stops,
      inbox: enabled ? inboxOf(home, named, stops) : [],
      today,
      plans: plansInUse(home),
      gauges: enabled ? shownGauges(home, logs, day, today) : [],
      pausedUntil: pausedUntil(home),
      fault: lapse ?? logged,
    };
  }

  private lapses(logs: SessionLog[], ofDisk: Lapse[], lacksLedger: boolean, hasFault: boolean): Lapse[] {
    const { home } = this;
    // A hook that has logged why it failed says more than its silence does.
    const unheard = (agent: string): Lapse[] => (hasFault ? [] : this.unheard.lapses(home, agent));
    const found =
      this.checksAreDue || lacksLedger ? [...ofDisk, ...hookLapses(home, unheard), ...ledgerLapses(home)] : [];
    // A silence that the fault has stood in for must show as soon as the fault is over.
    this.checksAreDue = found.length > 0 || (this.checksAreDue && hasFault);
    const projects = new Set(logs.flatMap((log) => log.home.projects ?? []));
    return [...found, ...settingsLapses(home), ...[...projects].flatMap(projectLapses)];
  }

  private readonly place = (home: Home, cwd: string | undefined): ProjectHome => {
    const known = this.places.get(home) ?? new Map<string | undefined, ProjectHome>();
    const placed = known.get(cwd) ?? inProject(home, cwd);
    this.places.set(home, known.set(cwd, placed));
    return placed;
  };

  /** No hook runs when the vendor refuses a request, so only the transcript tells of that. */
  private readPlan(log: SessionLog): void {
    const { origin } = log.session;
    if (!origin?.transcript || !findAgent(origin.agent)?.plan || isSandboxed(this.home)) return;
    const modified = modifiedAt(origin.transcript);
    if (modified !== this.plansRead.get(log)) readPlanOf(this.home, origin);
    this.plansRead.set(log, modified);
  }

  private isGone(log: SessionLog): boolean {
    const { phase, origin, heardAt, stop } = log.session;
    const silence = Date.now() - Math.max(heardAt, stop ? log.lastBeat() : 0);
    return phase === "ended" || hasExited(origin?.process) || silence > this.home.config.goneMinutes * 60_000;
  }

  /** An agent that was killed never said that it had ended, so its stop is put into history here. */
  private retire(log: SessionLog, mayWrite: boolean): void {
    const { phase, stop, stoppedByUser, undelivered, handed } = log.session;
    if (phase !== "ended" && (stop ?? stoppedByUser ?? undelivered[0] ?? handed?.[0]) && mayWrite) {
      const unanswered = openStops(log.session);
      log.append([{ type: "end" }]);
      announceUnanswered(log, unanswered);
    }
    this.logs.delete(log.key);
  }
}
