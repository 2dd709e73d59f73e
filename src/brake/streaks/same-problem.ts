import type { CheckName } from "../check-meanings";
import type { NamedChecks } from "../checks";
import type { Failure } from "../classify/outcome/failure";
import type { Step } from "../classify/step";
import type { Policy } from "../policy";
import { presetOf } from "../presets";
import type { AgentHistory } from "./history";
import { isAbout, type Streak } from "./streak";

/** A new failure, with what is needed to find its streak. */
export interface NewFailure {
  step: Step;
  failure: Failure;
  history: AgentHistory;
  policy: Policy;
}

function wasTried({ attempts }: Streak, { step }: NewFailure): boolean {
  return attempts.some(({ callHash }) => callHash === step.callHash);
}

function hasError({ failure: before }: Streak, { failure }: NewFailure): boolean {
  const general = before.errorHashWithoutArguments;
  return (
    before.errorHash === failure.errorHash || (general !== undefined && general === failure.errorHashWithoutArguments)
  );
}

/** Once the agent has gone on to other work, the same message from another action is a new problem. */
function hasSameError(streak: Streak, now: NewFailure): boolean {
  const movedOn = now.history.successes - (streak.attempts.at(-1)?.successes ?? 0) >= now.policy.movedOnSteps;
  return hasError(streak, now) && (!movedOn || isAbout(streak, now.step));
}

/** Whether the same command now runs on another file. That is the next item of a list, not a retry. */
function isNextItem({ failure: before, attempts }: Streak, { step, failure, history }: NewFailure): boolean {
  if (failure.callHashWithoutFiles === undefined || failure.callHashWithoutFiles !== before.callHashWithoutFiles)
    return false;
  if (attempts.at(-1)?.edits === history.edits) return failure.filesHash !== before.filesHash;
  return !step.edits && failure.fileFamilyHash !== before.fileFamilyHash;
}

function sumOf(text: string): number {
  return (text.match(/\d+/g) ?? []).reduce((sum, number) => sum + Number(number), 0);
}

/** Whether the streak's last attempt was this very call, with nothing changed since. */
function isPlainRetry({ attempts }: Streak, { step, history }: NewFailure): boolean {
  const last = attempts.at(-1);
  return last?.callHash === step.callHash && last.changes === history.changes;
}

/** Whether only some numbers in the output rose. They are then probably counters, and the error is the same. */
function onlyCountersRose(streak: Streak, now: NewFailure): boolean {
  const { failure } = now;
  const alike = streak.failure.outputHashWithoutNumbers === failure.outputHashWithoutNumbers;
  return isPlainRetry(streak, now) && alike && sumOf(failure.error) >= sumOf(streak.error);
}

/** Whether the same command has ended with the same exit code again, and the output of one of the two was lost. */
function hasSameExit(streak: Streak, now: NewFailure): boolean {
  const { errorHash, exitCode } = now.failure;
  const wasLost = streak.failure.errorHash === undefined || errorHash === undefined;
  return (
    isPlainRetry(streak, now) && wasLost && exitCode !== undefined && exitCode === streak.attempts.at(-1)?.exitCode
  );
}

/** Each looks for the streak that a failure belongs to. */
const SAME_PROBLEM = {
  "same-action": ({ step, history, policy }) =>
    presetOf(policy).countsEveryFailure
      ? history.streaks.find(({ attempts }) => attempts.at(-1)?.actionHash === step.actionHash)
      : undefined,
  "same-call-same-exit-code": (now) => now.streaks.findLast((streak) => hasSameExit(streak, now)),
  "same-call-same-error": (now) => now.streaks.find((streak) => wasTried(streak, now) && hasSameError(streak, now)),
  // Parallel jobs report in any order, so the last error may be another while the whole is the same.
  "same-whole-output": (now) =>
    now.known.find((streak) => wasTried(streak, now) && streak.failure.outputHash === now.failure.outputHash),
  "same-error-other-call": (now) =>
    now.known.findLast((streak) => hasSameError(streak, now) && !isNextItem(streak, now)),
  "only-counters-rose": (now) => now.known.find((streak) => onlyCountersRose(streak, now)),
} satisfies NamedChecks<NewFailure & { streaks: Streak[]; known: Streak[] }>;

export function findSameProblem(now: NewFailure): { streak: Streak; check: CheckName } | undefined {
  const streaks = [...now.history.replacedStreaks, ...now.history.streaks];
  // A failure whose output we could not read is never matched by its output.
  const known = now.failure.errorHash === undefined ? [] : streaks;
  for (const [check, find] of Object.entries(SAME_PROBLEM)) {
    const streak = find({ ...now, streaks, known });
    if (streak) return { streak, check: check as keyof typeof SAME_PROBLEM };
  }
  return undefined;
}

/** Why a failure starts a streak of its own, although another has its error. */
export function whyNewProblem(now: NewFailure): CheckName | undefined {
  const streak = now.failure.errorHash && now.history.streaks.findLast((other) => hasError(other, now));
  if (!streak) return undefined;
  return isNextItem(streak, now) ? "next-item-of-a-batch" : "moved-on";
}
