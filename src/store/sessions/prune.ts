import { lstatSync, rmSync } from "node:fs";
import { readAnswer } from "./answers";
import { join } from "node:path";
import { logFault } from "../presence/faults";
import { ALERT_LIFE_MS } from "../presence/sent-alerts";
import { itemFile } from "../presence/inbox";
import { createFile, listFolder, messageOf, modifiedAt, removeFile } from "../../system/files";
import type { Home } from "../settings/home";
import { MEGABYTE } from "../../system/limits";
import { namedLogFile } from "../named/named-log";
import { keyOfFile, logFile, SessionLog, sessionsFolder, waitingSessions } from "./session-log";
import { jobIn, jobsFolder } from "./jobs";
import { atOwnPrices } from "../../brake/budget/prices";
import { keepPrunedTotal } from "./pruned-totals";
import { compactDay, ledgerFolder } from "./usage-ledger";
import { shorten } from "../journal/shorten";
import { runsFolder } from "../presence/runs";

// Keeps `state/` within its age and size. Only what is listed here is deleted, so named counts and answers are kept.

const HOUR_MS = 3_600_000;
/** Pruning stops after this long, since an agent or the editor is waiting. The rest is done the next time. */
const BUDGET_MS = 250;
/** A log that exceeds this share of the size limit is cut to a quarter of that share. */
const LOG_SHARE = 1 / 16;
/** A day of spend that is over, and larger than this, is shrunk to a line for each turn. */
const LONG_DAY_BYTES = 1 << 16;

interface Stored {
  name: string;
  file: string;
  size: number;
  age: number;
}

/** The oldest first. */
function filesIn(folder: string): Stored[] {
  const files = listFolder(folder).flatMap((name) => {
    const file = join(folder, name);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, file, size: stats.size, age: Date.now() - stats.mtimeMs }] : [];
  });
  return files.sort((a, b) => b.age - a.age);
}

function* pruneSessions(home: Home, maxAge: number, maxLog: number): Generator<void> {
  const { keepMegabytes, goneMinutes } = home.config;
  const checkpoints = new Map(filesIn(join(home.state, "checkpoints")).map(({ name, size }) => [name, size]));
  const sessions = filesIn(sessionsFolder(home)).flatMap((log) => {
    const key = keyOfFile(log.name);
    return key === undefined ? [] : [{ ...log, key, cost: log.size + (checkpoints.get(`${key}.json`) ?? 0) }];
  });
  for (const session of sessions.filter(({ size, age }) => size > maxLog && age <= maxAge)) {
    new SessionLog(home, session.key).shorten(Math.floor(maxLog / 4));
    session.cost += (lstatSync(session.file, { throwIfNoEntry: false })?.size ?? 0) - session.size;
    yield;
  }
  let excess = sessions.reduce((sum, { cost }) => sum + cost, maxLog) - keepMegabytes * MEGABYTE;
  const waiting = new Set(waitingSessions(home));
  for (const { key, file, age, cost } of sessions) {
    if (age <= maxAge && excess <= 0) return;
    if (waiting.has(key)) continue;
    const log = new SessionLog(home, key);
    const { stop, undelivered, phase } = log.session;
    const hasAnswer = undelivered.some(({ entry }) => readAnswer(home, entry) !== undefined);
    const silence = Math.abs(Date.now() - (modifiedAt(file) ?? 0));
    if (stop || hasAnswer || (phase !== "ended" && silence < goneMinutes * 60_000)) continue;
    // The inbox offers to answer these, and the answer is kept in this log.
    if (age <= maxAge && log.session.closed.some(({ id }) => modifiedAt(itemFile(home, id)) !== undefined)) continue;
    keepPrunedTotal(home, key, atOwnPrices(log.session.spend.session, log.config.prices));
    log.remove();
    excess -= cost;
    yield;
  }
}

/** Deletes the temporary files of killed writers, and the files of sessions and stops that are gone. */
function* pruneLitter(home: Home, maxAge: number): Generator<void> {
  const hasNoLog = (key: string): boolean => modifiedAt(logFile(home, key)) === undefined;
  const isLitter: Record<string, (stored: Stored) => boolean> = {
    checkpoints: ({ name }) => hasNoLog(name.replace(/\.json$/, "")),
    waiting: ({ name }) => hasNoLog(name),
    unseen: ({ age }) => age > maxAge,
    requests: ({ age }) => age > Math.max(maxAge, 24 * HOUR_MS),
    alerts: ({ age }) => age > ALERT_LIFE_MS,
    inbox: ({ age }) => age > maxAge,
    shown: ({ age }) => age > maxAge,
  };
  for (const folder of [".", "answers", "notes", "locks", ...Object.keys(isLitter)]) {
    for (const stored of filesIn(join(home.state, folder)).filter(({ age }) => age > HOUR_MS)) {
      if (!stored.name.endsWith(".tmp") && !isLitter[folder]?.(stored)) continue;
      removeFile(stored.file);
      yield;
    }
  }
  for (const name of listFolder(sessionsFolder(home)).filter((entry) => entry.endsWith(".tmp"))) {
    const draft = join(sessionsFolder(home), name);
    if (Date.now() - (modifiedAt(draft) ?? Infinity) > HOUR_MS) removeFile(draft);
  }
}

/** Prunes old spending and jobs. A job is kept for as long as it waits for the user. */
function* pruneSpending(home: Home, maxAge: number): Generator<void> {
  for (const { name, file, age, size } of filesIn(ledgerFolder(home))) {
    const day = name.slice(0, "yyyy-mm-dd".length);
    if (Date.now() - Date.parse(day) > maxAge + 24 * HOUR_MS && age > HOUR_MS) removeFile(file);
    else if (name.endsWith(".jsonl") && age > 48 * HOUR_MS && size > LONG_DAY_BYTES) compactDay(home, day);
    yield;
  }
  for (const id of listFolder(runsFolder(home))) {
    const folder = join(runsFolder(home), id);
    if (Date.now() - (modifiedAt(folder) ?? Infinity) > maxAge) rmSync(folder, { recursive: true, force: true });
    yield;
  }
  for (const { file } of filesIn(jobsFolder(home)).filter(({ age }) => age > maxAge)) {
    const job = jobIn(file);
    if (!job?.open && !job?.parked && !job?.decision) removeFile(file);
  }
}

function* prune(home: Home): Generator<void> {
  const maxAge = home.config.keepDays * 24 * HOUR_MS;
  const maxLog = home.config.keepMegabytes * MEGABYTE * LOG_SHARE;
  yield* pruneSessions(home, maxAge, maxLog);
  const named = lstatSync(namedLogFile(home), { throwIfNoEntry: false });
  if (named && Date.now() - named.mtimeMs > maxAge) removeFile(namedLogFile(home));
  else if (named && named.size > maxLog) shorten(namedLogFile(home), { keep: Math.floor(maxLog / 4) });
  yield* pruneSpending(home, maxAge);
  yield* pruneLitter(home, maxAge);
}

/** Prunes once an hour, whoever asks. At other times it costs one `stat`. Never throws. */
export function pruneIfDue(home: Home): void {
  const stamp = join(home.state, "pruned");
  try {
    const last = modifiedAt(stamp);
    if (last === undefined ? modifiedAt(home.state) === undefined : Math.abs(Date.now() - last) < HOUR_MS) return;
    if ((last !== undefined && !removeFile(stamp)) || !createFile(stamp, "")) return;
    const deadline = Date.now() + BUDGET_MS;
    for (const work = prune(home); !work.next().done;) {
      if (Date.now() < deadline) continue;
      removeFile(stamp);
      return;
    }
  } catch (error) {
    logFault(home.root, `pruning: ${messageOf(error)}`);
  }
}
