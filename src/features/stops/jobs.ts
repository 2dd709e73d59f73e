import { grantKey } from "../../brake/budget/limits";
import type { Closure, Stop } from "../../brake/entry";
import type { Session } from "../../brake/session";
import { postAnswer, readAnswer, removeAnswer } from "../../store/sessions/answers";
import { hasStop, jobIdOf, readJob, updateJob, type Job } from "../../store/sessions/jobs";
import type { Log } from "../../store/sessions/log";
import { SessionLog } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { newId } from "../../system/files";
import { projectFolder } from "../../system/project-folder";
import { localDay } from "../../text/days";

// A recurring job starts afresh on every run, so what stopped it is remembered apart from its sessions.

const KEPT_STOPS = 16;

/** Two projects' jobs of one name are two jobs. */
export function jobIdFor(home: Home, name: string, cwd: string | undefined): string {
  const projectOf = (folder: string | undefined): string => (folder ? projectFolder(folder, home.user) : "");
  // Version 0.2 stored a job under its name alone.
  const earlier = readJob(home, name);
  return earlier && projectOf(earlier.origin.cwd) === projectOf(cwd) ? name : `${name}\n${projectOf(cwd)}`;
}

/** The error without the call that met it, since each run's model may word the call differently. */
function errorKeyOf({ histories }: Session, stop: Stop): string {
  if (stop.budget) return stop.key;
  const streaks = histories.flatMap(({ history }) => history.streaks);
  return streaks.find(({ key }) => key === stop.key)?.failure.errorHash ?? (stop.error || stop.action);
}

/** The second run in a row that is stopped on one error parks its job. */
export function rememberStop(home: Home, { key, session }: Log, stop: Stop): void {
  const { origin, run } = session;
  if (origin?.job === undefined) return;
  const { job: name, jobId: id = name } = origin;
  const errorKey = errorKeyOf(session, stop);
  updateJob(home, id, (job) => {
    const again = job !== undefined && job.run !== run && job.errorKey === errorKey;
    // A limit on the day or the plan says nothing of the job, and has room again later.
    const parked = stop.budget?.scope === "day" || stop.budget?.scope === "plan" ? (job?.parked ?? false) : again;
    const stopped = [...(job?.stopped ?? []), { id: stop.id, session: key }].slice(-KEPT_STOPS);
    const latest = { stop, origin, run, errorKey, triedOn: localDay(stop.at) };
    return { id, name, ...latest, open: true, parked, stopped, turnedAway: job?.turnedAway, decision: job?.decision };
  });
}

/** Earlier runs may still count as live, each with a stop that is now dealt with. */
function closeInRuns(home: Home, job: Job, how: Closure): void {
  for (const key of [...job.stopped.map(({ session }) => session), job.turnedAway]) {
    const log = key === undefined ? undefined : new SessionLog(home, key);
    const stop = log?.session.stop;
    if (stop && hasStop(job, stop.id)) log.append([{ type: "close", stop: stop.id, how }]);
  }
}

function dropDecision(home: Home, { decision }: Job): void {
  if (decision) removeAnswer(home, decision.entry);
}

/** Returns whether anything was remembered of it. */
export function forgetJob(home: Home, id: string): boolean {
  const known = readJob(home, id) !== undefined;
  if (known)
    updateJob(home, id, (job) => {
      if (job) closeInRuns(home, job, "reset");
      if (job) dropDecision(home, job);
      return undefined;
    });
  return known;
}

/** The user's decision, unless it is an answer that a model has already responded to. */
function pendingDecision(home: Home, job: Job | undefined): Job["decision"] {
  const decision = job?.decision;
  return decision?.how === "answer" && readAnswer(home, decision.entry) === undefined ? undefined : decision;
}

/**
 * A turn has ended. If it was a run that met no stop, its job is well again. A run that began before the job's last
 * stop or the user's last decision shows no such thing, and nor does one that never heard the user's answer.
 */
export function finishRun({ home, key, session }: Log & { home: Home }): void {
  const id = jobIdOf(session.origin);
  if (id === undefined || !session.run || session.stop || session.stoppedByUser) return;
  const job = readJob(home, id);
  const wentOnAfterItsStop = job?.run === session.run && session.undelivered.length === 0 && !job.open && !job.parked;
  if (wentOnAfterItsStop || (job?.admitted === key && !pendingDecision(home, job))) forgetJob(home, id);
}

/** An observed agent need not report the end of its turn, and has no process that could show it still running. */
function wentWell(home: Home, key: string | undefined): boolean {
  const session = key === undefined ? undefined : new SessionLog(home, key).session;
  return session !== undefined && !session.origin?.process && session.spend.session.calls > 0;
}

function turnAway(home: Home, log: Log, job: Job): Job {
  // A scheduler may never say that a run is over, and these would pile up.
  if (job.turnedAway !== undefined && job.turnedAway !== log.key) {
    const earlier = new SessionLog(home, job.turnedAway);
    if (earlier.session.stop?.parked) earlier.append([{ type: "end" }]);
  }
  log.append([{ type: "stop", stop: { ...job.stop, subagent: undefined, parked: job.name } }]);
  return { ...job, turnedAway: log.key };
}

/** The user's decision is written into this run's log as if the stop had come here, so it has its usual effect. */
function letThrough(home: Home, log: Log, job: Job | undefined): Job | undefined {
  const decision = pendingDecision(home, job);
  if (job && decision)
    log.append([
      { type: "stop", stop: { ...job.stop, subagent: undefined, parked: job.name } },
      { type: "close", stop: job.stop.id, how: decision.how, small: decision.small, id: decision.entry },
    ]);
  log.append([{ type: "admit" }]);
  // An answer is given to every run until a model has responded to it.
  const kept = decision?.how === "answer" ? decision : undefined;
  return job && { ...job, decision: kept, admitted: log.key, triedOn: localDay(log.now) };
}

/** A job that was parked at a limit, and not by the user, gets another try under a new one. */
function limitHasChanged({ config }: Log, { open, stop: { budget } }: Job): boolean {
  return open && budget?.value !== undefined && !config.limits.some((limit) => grantKey(limit) === grantKey(budget));
}

/** Lets a run begin, or stops it because its job is parked. One run a day is let through all the same. */
export function admitRun(log: Log): void {
  const { home, session } = log;
  const id = jobIdOf(session.origin);
  if (!home || id === undefined || session.run || session.stop || session.stoppedByUser) return;
  const known = readJob(home, id);
  if (wentWell(home, known?.admitted) && !pendingDecision(home, known)) forgetJob(home, id);
  updateJob(home, id, (job) => {
    const waits = job?.parked && job.triedOn === localDay(log.now) && !log.paused && !limitHasChanged(log, job);
    return waits ? turnAway(home, log, job) : letThrough(home, log, job);
  });
}

/** Any decision but `halt` lets the next run through. Returns false if there was nothing left to decide. */
export function decideJob(home: Home, id: string, how: Closure, answer?: string, small?: boolean): boolean {
  let decided = false;
  updateJob(home, id, (job) => {
    if (!job || !(job.open || job.parked)) return job;
    decided = true;
    closeInRuns(home, job, how === "halt" || how === "pause" ? how : "reset");
    dropDecision(home, job);
    const entry = newId();
    if (answer !== undefined) postAnswer(home, entry, answer);
    const decision = how === "answer" || how === "continue" ? { how, entry, small } : undefined;
    return { ...job, open: false, parked: how === "halt", decision, admitted: undefined };
  });
  return decided;
}
