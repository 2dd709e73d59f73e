import type { Counters } from "./counters";
import { fingerprint } from "../../text/fingerprint";
import type { Level } from "../hints/ladder";
import type { Failure } from "../classify/outcome/failure";
import { areAlike } from "./word-sample";
import type { Step } from "../classify/step";

/** One failure within a streak. */
export interface Attempt extends Pick<Counters, "steps" | "changes" | "edits" | "successes" | "successfulRuns"> {
  at: number;
  callHash: string;
  actionHash: string;
  commandWords: string | undefined;
  /** How many attempts so far, this one included, were small variations of the same command. */
  tweaks: number;
  outputHash: string | undefined;
  exitCode?: number | undefined;
  /** How many different files the agent had edited by then. */
  editedFiles?: number | undefined;
  /** The hashes of the calls that ran it again only to see another part of its output. */
  looks?: string[] | undefined;
}

/** An action's failures since it last succeeded or made progress. */
export interface Streak {
  key: string;
  /** Its latest attempt and error, as excerpts. */
  action: string;
  error: string;
  count: number;
  /** The highest level whose hint has been given. */
  hinted: Level;
  since: number;
  /** The name that the agent gave it with `brake record`. */
  name?: string | undefined;
  attempts: Attempt[];
  /** The failure of the latest attempt. */
  failure: Omit<Failure, "error">;
  /** A hash for each set of errors seen so far. Returning to an earlier set is not progress. */
  errorSetHashes: string[];
  programHash: string;
  lastCall: number;
  lastBatch: string | undefined;
  /** The agent has told the user of it. */
  told?: boolean | undefined;
  /** Its attempts were not all the same call. */
  mixed?: boolean | undefined;
  /** A similar call has succeeded since, so the agent has found a way round. */
  gotRound?: boolean | undefined;
  /** It is the failure of an edit. */
  ofEdit?: boolean | undefined;
  /** The agent has been reminded to tell the user. */
  reminded?: boolean | undefined;
}

export function isAbout({ attempts }: Streak, { actionHash }: Step): boolean {
  return attempts.some((attempt) => attempt.actionHash === actionHash);
}

/** A terminal often loses the output of a quick command. The exit code then stands in for it. */
function hasSameResult(one: Attempt, other: Attempt): boolean {
  if (one.outputHash !== undefined && other.outputHash !== undefined) return one.outputHash === other.outputHash;
  return one.exitCode !== undefined && one.exitCode === other.exitCode;
}

/** How many attempts were the latest one over again: the same call with the same result, and no change between. */
export function repeatsIn({ attempts }: Streak): number {
  const latest = attempts.at(-1);
  if (!latest) return 0;
  return attempts.filter(
    (attempt) =>
      attempt.callHash === latest.callHash && attempt.changes === latest.changes && hasSameResult(attempt, latest),
  ).length;
}

export function errorSetHash({
  failedCount,
  passedCount,
  tracebackHashes = [],
  errorLineHashes = [],
}: Streak["failure"]): string {
  return fingerprint(
    [failedCount, passedCount, tracebackHashes[0], tracebackHashes[2], ...errorLineHashes.toSorted()].join(),
  ).slice(0, 6);
}

/** Resets a streak's count after progress. It keeps the errors seen so far, so that going back to one is noticed. */
export function restarted(streak: Streak, at: number): Streak {
  return { ...streak, count: 0, hinted: 0, since: at, attempts: [], told: undefined, reminded: undefined };
}

export function extended(
  known: Streak | undefined,
  key: string,
  step: Step,
  { error, ...failure }: Failure,
  counters: Counters & { editedFiles?: { count: number } | undefined },
  kept: number,
): Streak {
  const { steps, changes, edits, successes, successfulRuns } = counters;
  const { at, callHash, actionHash } = step;
  const { outputHash, commandWords, exitCode } = failure;
  // An attempt is a tweak if only the call changed. Rerunning after an edit or another command is ordinary work.
  const tweaked = (earlier: Attempt): boolean =>
    earlier.successfulRuns === successfulRuns &&
    (earlier.edits === edits || step.edits === true) &&
    (earlier.actionHash === actionHash || areAlike(earlier.commandWords, commandWords));
  const tweaks = 1 + Math.max(0, ...(known?.attempts ?? []).filter(tweaked).map((earlier) => earlier.tweaks));
  const counts = { steps, changes, edits, successes, successfulRuns };
  const editedFiles = counters.editedFiles?.count;
  const attempt = { at, callHash, actionHash, outputHash, exitCode, commandWords, tweaks, editedFiles, ...counts };
  // An attempt whose output was lost leaves us with the error that we knew.
  const lastRead = failure.errorHash === undefined && known?.failure.exitCode === exitCode ? known : undefined;
  return {
    key,
    action: step.action,
    error: lastRead?.error ?? error,
    count: (known?.count ?? 0) + 1,
    hinted: known?.hinted ?? 0,
    since: known?.since ?? step.at,
    name: known?.name,
    attempts: [...(known?.attempts ?? []), attempt].slice(-kept),
    failure: lastRead?.failure ?? failure,
    errorSetHashes: [...new Set([...(known?.errorSetHashes ?? []), errorSetHash(failure)])].slice(-kept),
    programHash: step.programHash,
    lastCall: counters.calls,
    lastBatch: step.batch,
    mixed: known?.attempts.some((earlier) => earlier.callHash !== callHash) ? true : undefined,
    ofEdit: step.effect === "edit" || undefined,
    told: known?.told,
    reminded: known?.reminded,
  };
}
