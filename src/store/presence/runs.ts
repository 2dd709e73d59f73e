import { join } from "node:path";
import type { Origin, RunTerms, Stop } from "../../brake/entry";
import { createFile, listFolder, modifiedAt, readText, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// Each `brake run` has a folder, through which it and the hooks of its agents find each other.

/** Carries the run's id to the hooks. For an agent that filters their variables, it is also set with a prefix. */
export const RUN_VARIABLE = "BRAKE_RUN";
/** A run whose heartbeat is older than this holds no agent. */
const ALIVE_MS = 15_000;

export interface RunOutcome {
  at: number;
  /** The agent's own id for the session that was stopped, or else for the last. Absent if no agent was heard from. */
  session?: string | undefined;
  stop?: Stop | undefined;
}

export interface Run {
  terms: RunTerms;
  began: number;
  cwd: string;
  job?: string | undefined;
  /** The process of `brake run` itself. */
  process?: Origin["process"];
  outcome?: RunOutcome | undefined;
}

export function runsFolder(home: Home): string {
  return join(home.state, "runs");
}

export function runFile(home: Home, id: string, name = "run.json"): string {
  return join(runsFolder(home), id, name);
}

/** Saving it again is the run's heartbeat. */
export function saveRun(home: Home, run: Run): void {
  replaceFile(runFile(home, run.terms.id), JSON.stringify({ v: FORMAT, ...run }));
}

export function readRun(home: Home, id: string): Run | undefined {
  const stored = /^[\w-]+$/.test(id) ? asObject(parseJson(readText(runFile(home, id)))) : undefined;
  return asObject(stored?.terms)?.id === id ? (stored as unknown as Run) : undefined;
}

/** The latest first. */
export function storedRuns(home: Home): Run[] {
  const runs = listFolder(runsFolder(home)).flatMap((id) => readRun(home, id) ?? []);
  return runs.sort((a, b) => b.began - a.began);
}

/** The run that this process is a part of. A server that the run started may outlive it, and is then a part of none. */
export function currentRun(home: Home): Run | undefined {
  const { env } = home;
  const prefixed = Object.keys(env).find((name) => name.endsWith(`_${RUN_VARIABLE}`));
  const id = env[RUN_VARIABLE] ?? (prefixed && env[prefixed]);
  const run = id ? readRun(home, id) : undefined;
  return run?.outcome ? undefined : run;
}

export function lastBeatOf(home: Home, id: string): number {
  return modifiedAt(runFile(home, id)) ?? 0;
}

export function isAlive(home: Home, id: string): boolean {
  return Math.abs(Date.now() - lastBeatOf(home, id)) < ALIVE_MS && !readRun(home, id)?.outcome;
}

/** Whether `brake run` is there to end this session's agent, or to bring it an answer. */
export function isOwned(home: Home, origin: Origin | undefined): boolean {
  const id = origin?.run?.id;
  return id !== undefined && isAlive(home, id);
}

export function joinRun(home: Home, id: string, sessionKey: string): void {
  createFile(join(runFile(home, id, "sessions"), sessionKey), "");
}

/** The keys of the sessions that have been heard from in a run. */
export function sessionsOfRun(home: Home, id: string): string[] {
  return listFolder(runFile(home, id, "sessions")).filter((name) => !name.endsWith(".tmp"));
}
