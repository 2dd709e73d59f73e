import { excerpt } from "../../text/excerpt";
import type { Origin, Stop } from "../../brake/entry";
import { findStop, openStops } from "../../brake/session";
import { postAnswer, removeAnswer } from "../../store/sessions/answers";
import { newId } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { namedActions, removeAllNamed, removeNamed } from "../../store/named/named-actions";
import { traceNamed } from "../../store/named/named-log";
import { withdrawStop } from "../../store/presence/inbox";
import { markSeen } from "../../store/presence/notices";
import { clearPause, setPause } from "../../store/sessions/pause";
import { SessionLog, sessionKey } from "../../store/sessions/session-log";
import { UserError } from "../../system/user-error";
import { Overview } from "../status/overview";
import { allowRecordOf, closeNamed } from "../named/close-named";
import { jobsNamed, readJob, storedJobs, type Job } from "../../store/sessions/jobs";
import { grantPlan } from "../../store/sessions/plans";
import { grantRun } from "../../store/sessions/run-ledger";
import { grantDay, withGrantLock } from "../../store/sessions/usage-ledger";
import { answerable, haltedStop, liftedStop, notAnswerable } from "./answerable";
import { decideJob, forgetJob, jobIdFor } from "./jobs";
import { stopsOf, type StopStatus } from "../status/status";
import { callersIn } from "../../agents/caller";
import { t } from "../../text/l10n";

// What the user can do: close a stop, reset, pause and resume.

export type Decision = { how: "answer"; text: string } | { how: "continue" | "halt"; small?: boolean | undefined };

/** What letting an agent go on means beyond its own session. */
function allow(home: Home, stop: Stop, origin: Origin | undefined, small: boolean | undefined): void {
  allowRecordOf(home, stop);
  if (stop.budget?.scope === "day") grantDay(home, stop.budget, small);
  if (stop.budget?.scope === "run") grantRun(home, stop.budget, small);
  if (stop.budget?.scope === "plan" && origin) grantPlan(home, origin.agent, stop.budget, small);
}

function closeObserved(log: SessionLog, id: string, decision: Decision, late?: boolean): boolean {
  const { home } = log;
  const entry = newId();
  const answer = decision.how === "answer" ? decision.text : undefined;
  if (answer !== undefined) postAnswer(home, entry, answer);
  const small = decision.how === "continue" ? decision.small : undefined;
  // Before the agent is let go, since its very next call may be that `record`.
  const open = late ? log.session.closed.find((stop) => stop.id === id) : findStop(log.session, id);
  const close = (): void => {
    if (open && decision.how !== "halt") allow(home, open, log.session.origin, small);
    log.append([
      { type: "close", stop: id, how: decision.how, small, late, text: answer && excerpt(answer, 500), id: entry },
    ]);
  };
  if (open?.budget) withGrantLock(home, close);
  else close();
  const won = log.session.closed.some((stop) => stop.entry === entry);
  if (won) markSeen(home, id);
  else removeAnswer(home, entry);
  return won;
}

/** The decision is for the next run, and for the last as well if that still waits. */
function closeJobStop(home: Home, job: Job, decision: Decision): boolean {
  const log = new SessionLog(home, sessionKey(job.origin));
  if (findStop(log.session, job.stop.id)) closeObserved(log, job.stop.id, decision);
  else if (decision.how !== "halt") allow(home, job.stop, job.origin, decision.how === "continue" && decision.small);
  return decision.how === "answer"
    ? decideJob(home, job.id, decision.how, decision.text)
    : decideJob(home, job.id, decision.how, undefined, decision.small);
}

/**
 * Clears the streaks that an agent gave this name, and unless `namedOnly` those whose command reads the same.
 * Returns whether there were any.
 */
function clearStreaks(logs: SessionLog[], name: string, namedOnly: boolean): boolean {
  const action = excerpt(name);
  const having = logs.filter(({ session }) =>
    [...session.histories.flatMap(({ history }) => history.streaks), ...openStops(session)].some(
      (streak) => streak.name === action || (!namedOnly && streak.action === action),
    ),
  );
  for (const log of having) log.append([{ type: "reset", action }]);
  return having.length > 0;
}

function closeEnded(log: SessionLog, id: string, decision: Decision): boolean {
  // Nothing is left to stop, and a later turn of that session is not what the user means.
  const closed = decision.how === "halt" || closeObserved(log, id, decision, true);
  withdrawStop(log.home, id);
  return closed;
}

function closeFound(home: Home, { id, job, session, name = "", ended }: StopStatus, decision: Decision): boolean {
  if (job) {
    const stored = readJob(home, job.id);
    return stored !== undefined && closeJobStop(home, stored, decision);
  }
  if (session) return (ended ? closeEnded : closeObserved)(new SessionLog(home, session.key), id, decision);
  const closed = closeNamed(home, name, id, decision.how, decision.how === "answer" ? decision.text : undefined);
  if (closed) clearStreaks(new Overview(home).liveLogs(), name, true);
  return closed;
}

/** Returns the stop as it was. Throws if it has been dealt with: of two people who answer at once, one is told so. */
export function closeStop(home: Home, id: string, decision: Decision): StopStatus {
  if (decision.how === "answer" && !decision.text.trim()) throw new UserError(t("the answer is empty"));
  const stop = answerable(home, id) ?? (decision.how === "answer" ? haltedStop(home, id) : undefined);
  if (stop && closeFound(home, stop, decision)) return stop;
  // The agent is free to go on already, which is what the user wants. Nothing more is granted.
  const lifted = decision.how === "continue" ? liftedStop(home, id) : undefined;
  if (!lifted) throw notAnswerable(id);
  return lifted;
}

function resetNamed(home: Home, name: string): boolean {
  const removed = removeNamed(home, name);
  if (removed) traceNamed(home, removed, { type: "reset" });
  return removed !== undefined;
}

/** Of several projects' jobs of one name, that of the project that the command runs in. */
function jobMeant(home: Home, name: string): Job | undefined {
  const jobs = jobsNamed(home, name);
  if (jobs.length < 2) return jobs[0];
  const [here, ...others] = jobs.filter(({ id }) => id === jobIdFor(home, name, process.cwd()));
  if (here && others.length === 0) return here;
  const choices = jobs.map(({ origin: { cwd }, stop: { id } }) =>
    cwd === undefined
      ? t("brake continue {id} for the one in no folder", { id })
      : t("brake continue {id} for the one in {folder}", { id, folder: cwd }),
  );
  const facts = { count: jobs.length, choices: choices.join(t(", or ")) };
  throw new UserError(t("{count} jobs have that name. Run this in the job's folder, or run {choices}", facts));
}

/** Clears what is listed under this name, everywhere or in one session. Returns whether there was anything. */
export function reset(home: Home, name: string, sessionKey?: string): boolean {
  if (sessionKey !== undefined) return clearStreaks([new SessionLog(home, sessionKey)], name, false);
  const meant = jobMeant(home, name);
  const named = resetNamed(home, name);
  const job = meant !== undefined && forgetJob(home, meant.id);
  // A command that merely reads like the name is another session's own business.
  const namedOnly = named || job || callersIn(home.env).length > 0;
  return clearStreaks(new Overview(home).liveLogs(), name, namedOnly) || named || job;
}

export function resetAll(home: Home): void {
  removeAllNamed(home, (removed) => traceNamed(home, removed, { type: "reset" }));
  for (const { id } of storedJobs(home)) forgetJob(home, id);
  for (const log of new Overview(home).liveLogs()) log.append([{ type: "reset" }]);
}

/** By the agent's own id for it, or by our key. */
function findSession(home: Home, id: string): SessionLog {
  const log = new Overview(home).liveLogs().find(({ key, session }) => key === id || session.origin?.session === id);
  if (!log)
    throw new UserError(
      t("no running session has the id {id}; brake status --json lists them", { id: excerpt(id, 80) }),
    );
  return log;
}

/** Closes the stops that it covers, and returns when it ends. */
export function pause(home: Home, minutes = home.config.pauseMinutes, session?: string): number {
  const until = Date.now() + minutes * 60_000;
  if (session !== undefined) {
    findSession(home, session).append([{ type: "pause", until }]);
    return until;
  }
  setPause(home, until);
  for (const { id } of storedJobs(home)) decideJob(home, id, "pause");
  for (const log of new Overview(home).liveLogs()) log.append([{ type: "pause", until, all: true }]);
  for (const { name = "", id } of stopsOf(home, [], namedActions(home))) closeNamed(home, name, id, "pause");
  return until;
}

export function resume(home: Home, session?: string): void {
  if (session === undefined) clearPause(home);
  const logs = session === undefined ? new Overview(home).liveLogs() : [findSession(home, session)];
  for (const log of logs) if (log.session.pausedUntil > Date.now()) log.append([{ type: "pause", until: 0 }]);
}
