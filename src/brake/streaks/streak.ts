import type { Counters } from "./counters";
import { fingerprint } from "../../text/fingerprint";
import type { Level } from "../hints/ladder";
import type { Failure } from "../classify/outcome/failure";
import type { Policy } from "../policy";
import { areAlike } from "./sketch";
import type { Step } from "../classify/step";

/** One failure within a streak. */
export interface Attempt extends Pick<Counters, "steps" | "changes" | "edits" | "successes" | "successfulRuns"> {
  at: number;
  callHash: string;
  actionHash: string;
  commandWords: string | undefined;
  /** How many attempts, up to this one, were small tweaks of its idea. */
  tweaks: number;
  outputHash: string | undefined;
  otherOutputHash: string | undefined;
  /** After an edit, the same check printed something that it had not before. */
  showsMore: boolean;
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
  /** Of the latest attempt. */
  failure: Omit<Failure, "error">;
  /** The sets of errors that it has been through. Coming back to one is no progress. */
  errorSetHashes: string[];
  programHash: string;
  lastCall: number;
  lastBatch: string | undefined;
  /** The agent has told the user of it. */
  told?: boolean | undefined;
  /** The agent has been reminded to. */
  reminded?: boolean | undefined;
}

export function isAbout({ attempts }: Streak, { actionHash }: Step): boolean {
  return attempts.some((attempt) => attempt.actionHash === actionHash);
}

/** The same command for one more file is the next item of a batch, and no new attempt at the last. */
function isNextItem(streak: Streak, step: Step, failure: Failure, counters: Counters): boolean {
  const sameCommand =
    failure.callHashWithoutFiles !== undefined && failure.callHashWithoutFiles === streak.failure.callHashWithoutFiles;
  const untouched = streak.attempts.at(-1)?.edits === counters.edits;
  return (
    sameCommand &&
    (untouched
      ? failure.filesHash !== streak.failure.filesHash
      : !step.edits && failure.fileFamilyHash !== streak.failure.fileFamilyHash)
  );
}

function sumOf(text: string): number {
  return (text.match(/\d+/g) ?? []).reduce((sum, number) => sum + Number(number), 0);
}

/** The streak that a failure belongs to. */
export function streakFor(
  streaks: Streak[],
  step: Step,
  failure: Failure,
  counters: Counters,
  policy: Policy,
): Streak | undefined {
  const tried = ({ attempts }: Streak): boolean => attempts.some(({ callHash }) => callHash === step.callHash);
  const isSame = ({ errorHash, errorHashWithoutArguments }: Streak["failure"]): boolean =>
    errorHash === failure.errorHash ||
    (errorHashWithoutArguments !== undefined && errorHashWithoutArguments === failure.errorHashWithoutArguments);
  // Once the agent has gone on to other work, the same message from another action is a new problem.
  const isCurrent = (streak: Streak): boolean =>
    counters.successes - (streak.attempts.at(-1)?.successes ?? 0) < policy.movedOnSteps || isAbout(streak, step);
  const same = streaks.filter((streak) => isSame(streak.failure) && isCurrent(streak));
  if (failure.errorHash === undefined) return same.find(tried);
  return (
    same.find(tried) ??
    // Parallel jobs report in any order, so the last error may be another while the whole is the same.
    streaks.find((streak) => tried(streak) && streak.failure.outputHash === failure.outputHash) ??
    same.findLast((streak) => !isNextItem(streak, step, failure, counters)) ??
    // Numbers that rise while nothing else changes are counters of a kind that we do not know.
    streaks.find((streak) => {
      const last = streak.attempts.at(-1);
      const unchanged = last?.callHash === step.callHash && last.changes === counters.changes;
      return (
        unchanged &&
        streak.failure.outputHashWithoutNumbers === failure.outputHashWithoutNumbers &&
        sumOf(failure.error) >= sumOf(streak.error)
      );
    })
  );
}

function stateOf({ failedCount, passedCount, tracebackHashes = [], errorLineHashes = [] }: Streak["failure"]): string {
  return fingerprint(
    [failedCount, passedCount, tracebackHashes[0], tracebackHashes[2], ...errorLineHashes.toSorted()].join(),
  ).slice(0, 6);
}

/** The streak begins again, but remembers where it has been. */
export function restarted(streak: Streak, at: number): Streak {
  return { ...streak, count: 0, hinted: 0, since: at, attempts: [], told: undefined, reminded: undefined };
}

/** The main error stands, yet the same check now fails less often, passes more often, fails somewhere else, or one of its other errors has gone. */
export function hasProgressed(
  { failure: before, attempts, errorSetHashes }: Streak,
  step: Step,
  now: Failure,
): boolean {
  if (attempts.at(-1)?.actionHash !== step.actionHash) return false;
  if (step.bisects && before.outputHash !== now.outputHash) return true;
  if (before.outputHash === now.outputHash || errorSetHashes.includes(stateOf(now))) return false;
  if (attempts.at(-1)?.callHash === step.callHash && (now.passedCount ?? 0) > (before.passedCount ?? Infinity))
    return true;
  if (before.failedCount !== undefined && (now.failedCount ?? 1) < before.failedCount) return true;
  // An edit above an error shifts its line, and an edit of the line changes its code. Both at once is another place.
  const [file, line, code] =
    (before.tracebackHashes && now.tracebackHashes?.map((part, i) => part !== before.tracebackHashes?.[i])) ?? [];
  if (file === true || (line && code)) return true;
  return before.errorLineHashes?.some((mark) => !now.errorLineHashes?.includes(mark)) ?? false;
}

export function extended(
  known: Streak | undefined,
  key: string,
  step: Step,
  { error, ...failure }: Failure,
  counters: Counters,
  kept: number,
): Streak {
  const { steps, changes, edits, successes, successfulRuns } = counters;
  const { at, callHash, actionHash } = step;
  const { outputHash, commandWords, otherOutputHash } = failure;
  const checks = known?.attempts.filter((earlier) => earlier.actionHash === actionHash) ?? [];
  const showsMore =
    checks.length > 0 &&
    checks.every((earlier) => earlier.edits !== edits && earlier.otherOutputHash !== otherOutputHash);
  // Checking again after an edit or a remedy is ordinary work. Tweaks are in the call itself.
  const tweaked = (earlier: Attempt): boolean =>
    earlier.successfulRuns === successfulRuns &&
    (earlier.edits === edits || step.edits === true) &&
    (earlier.actionHash === actionHash || areAlike(earlier.commandWords, commandWords));
  const tweaks = 1 + Math.max(0, ...(known?.attempts ?? []).filter(tweaked).map((earlier) => earlier.tweaks));
  const counts = { steps, changes, edits, successes, successfulRuns };
  const attempt = { at, callHash, actionHash, outputHash, otherOutputHash, showsMore, commandWords, tweaks, ...counts };
  return {
    key,
    action: step.action,
    error,
    count: (known?.count ?? 0) + 1,
    hinted: known?.hinted ?? 0,
    since: known?.since ?? step.at,
    name: known?.name,
    attempts: [...(known?.attempts ?? []), attempt].slice(-kept),
    failure,
    errorSetHashes: [...new Set([...(known?.errorSetHashes ?? []), stateOf(failure)])].slice(-kept),
    programHash: step.programHash,
    lastCall: counters.calls,
    lastBatch: step.batch,
    told: known?.told,
    reminded: known?.reminded,
  };
}
