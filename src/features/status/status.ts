import type { Origin, Stop } from "../../brake/entry";
import { excerpt } from "../../text/excerpt";
import { levelOf, type Level } from "../../brake/hints/ladder";
import { blockOf, stopOf, type NamedAction } from "../../brake/named";
import { nameOf, openStops, type Session } from "../../brake/session";
import type { Gauge } from "../../brake/budget/limits";
import type { Evidence } from "../../brake/verdict";
import type { Home } from "../../store/settings/home";
import { SessionLog, sessionKey } from "../../store/sessions/session-log";
import { hasStop, storedJobs, type Job } from "../../store/sessions/jobs";
import type { DayTotal } from "../../store/sessions/usage-ledger";
import type { PlanUse } from "../budget/plans";
import { tokensSpent } from "./cost";
import { sessionLabel } from "./label";
import { redFlagsOf } from "./red-flags";
import type { InboxItem } from "./inbox-item";
import { matchesAny } from "../../brake/classify/ignore";

/** After this long, the hook that should have written the job must have been killed. */
const JOB_WRITE_MS = 5000;

export interface SessionStatus extends Origin {
  key: string;
  /** The agent, its folder and the opening words of its last prompt. */
  label: string;
  prompt?: string | undefined;
  phase: Session["phase"];
  heardAt: number;
  pausedUntil: number | undefined;
  stoppedByUser: boolean;
  /** A line for each window in which computer use is flagged. */
  redFlags: string[];
}

export interface ActionStatus {
  name: string;
  count: number;
  level: Level;
  error: string;
  /** When its first failure was. */
  since: number;
  /** Spent since the streak began. Undefined where that is unknown. */
  tokens?: number | undefined;
  /** Absent for a named action. */
  session?: SessionStatus;
  /** A named count that has been left alone for a day. */
  faded: boolean;
  /** A named action for which `brake check` exits 2. */
  blocked?: boolean;
}

export interface StopStatus extends Omit<Evidence, "key"> {
  id: string;
  at: number;
  session?: SessionStatus;
  /** The agent's turn was ended, so an answer waits for its next one. */
  turnEnded: boolean;
  /** Set for the stop of a job's run, which stays open after the run. */
  job?: Pick<Job, "id" | "name" | "parked">;
  /** Its session has ended, so an answer waits until that is resumed. */
  ended?: boolean;
  tokens?: number | undefined;
}

/** Everything that a person is shown, at one moment. */
export interface Status {
  sessions: SessionStatus[];
  /** The highest count first. */
  actions: ActionStatus[];
  /** The oldest first. */
  stops: StopStatus[];
  /** The newest first. */
  inbox: InboxItem[];
  pausedUntil: number | undefined;
  /** What all agents have spent since midnight. */
  today?: DayTotal | undefined;
  /** The windows of the agents' subscriptions. */
  plans?: PlanUse[];
  /** How much of each limit is used. One that all sessions share has no `session`. */
  gauges: (Gauge & { session?: SessionStatus })[];
  /** Why we are not working, if we are not. */
  fault: { message: string; remedy?: string } | undefined;
}

export const NO_STATUS: Status = {
  sessions: [],
  actions: [],
  stops: [],
  inbox: [],
  gauges: [],
  pausedUntil: undefined,
  fault: undefined,
};

/** An agent whose turn we have ended does not say so itself. */
function hasEndedTurn({ stop, closed, phase, heardAt }: Session): boolean {
  const last = closed.at(-1);
  const ended = stop ?? (last && last.how !== "prompt" && last.closedAt >= heardAt ? last : undefined);
  return phase === "working" && ended?.turnEnded === true;
}

export function sessionStatus(log: SessionLog): SessionStatus {
  const { key, session } = log;
  const { origin = { agent: "", session: key }, prompt, phase, heardAt, pausedUntil, stoppedByUser } = session;
  const paused = pausedUntil > Date.now() ? pausedUntil : undefined;
  return {
    key,
    label: sessionLabel(origin, prompt),
    prompt,
    phase: hasEndedTurn(session) ? "idle" : phase,
    heardAt,
    pausedUntil: paused,
    stoppedByUser: stoppedByUser !== undefined,
    redFlags: redFlagsOf(log),
    // Last, since V8 is many times slower at adding fields to a copy.
    ...origin,
  };
}

export function actionsOf(home: Home, logs: SessionLog[], named: NamedAction[]): ActionStatus[] {
  const { config } = home;
  const fadesAt = Date.now() - config.namedFadeHours * 3_600_000;
  const counted = named.filter(({ name }) => !matchesAny(config.ignore, name));
  const blocked = new Set(named.filter((action) => blockOf(action, config)).map(({ name }) => name));
  const actions = counted.map(({ name, count, error = "", since, at }): ActionStatus => ({
    name,
    count,
    level: levelOf(count, config),
    error,
    since: since || at,
    faded: at < fadesAt,
    blocked: blocked.has(name),
  }));
  const byName = new Map(actions.map((action) => [excerpt(action.name), action]));
  for (const log of logs) {
    const { origin, histories } = log.session;
    for (const streak of histories.flatMap(({ history, subagent }) =>
      history.streaks.map((one) => ({ ...one, subagent })),
    )) {
      const tokens = tokensSpent(home, origin, streak);
      const seen = { count: streak.count, level: levelOf(streak.count, config), error: streak.error, faded: false };
      const twin = streak.name === undefined ? undefined : byName.get(streak.name);
      if (!twin)
        actions.push({ ...seen, tokens, since: streak.since, name: nameOf(streak), session: sessionStatus(log) });
      else if (streak.count >= twin.count) Object.assign(twin, streak.count > twin.count && seen, { tokens });
    }
  }
  return actions.sort((a, b) => b.count - a.count);
}

/** The log of its run may have been pruned by now. */
export function jobStop(home: Home, { id, name, parked, stop, origin }: Job): StopStatus {
  const session = {
    ...sessionStatus(new SessionLog(home, sessionKey(origin))),
    ...origin,
    label: sessionLabel(origin),
  };
  return {
    ...stop,
    session,
    turnEnded: true,
    job: { id, name, parked },
    tokens: tokensSpent(home, origin, stop),
  };
}

/** A job is written just after its run's stop. Shown in between, the stop would not say that the job is parked. */
function awaitsItsJob({ origin }: Session, { at }: Stop): boolean {
  return origin?.job !== undefined && Math.abs(Date.now() - at) < JOB_WRITE_MS;
}

export function stopsOf(home: Home, logs: SessionLog[], named: NamedAction[]): StopStatus[] {
  const jobs = home.config.enabled ? storedJobs(home) : [];
  const ofJobs = jobs.filter(({ open }) => open).map((job) => jobStop(home, job));
  const observed = logs.flatMap((log) =>
    openStops(log.session)
      .filter((stop) => !jobs.some((job) => hasStop(job, stop.id)) && !awaitsItsJob(log.session, stop))
      .map((stop): StopStatus => {
        const tokens = tokensSpent(home, log.session.origin, stop);
        return { ...stop, session: sessionStatus(log), turnEnded: stop.turnEnded === true, tokens };
      }),
  );
  const own = named.flatMap((action): StopStatus[] => {
    const { name, count, error = "", since, at } = action;
    const stop = stopOf(action, home.config);
    if (!stop || observed.some((other) => other.name === excerpt(name))) return [];
    return [{ ...stop, name, action: excerpt(name), error, count, since: since || at, at, turnEnded: false }];
  });
  return [...observed, ...own, ...ofJobs].sort((a, b) => a.at - b.at);
}
