import type { CheckName } from "../check-meanings";
import { firstThatApplies, type Applied, type NamedChecks } from "../checks";
import type { Step } from "../classify/step";
import { presetOf } from "../presets";
import { limitMultiplierFor, type AgentHistory } from "./history";
import { progressIn } from "./progress";
import { findSameProblem, whyNewProblem, type NewFailure } from "./same-problem";
import { extended, isAbout, restarted, type Streak } from "./streak";
import { areAlike } from "./word-sample";

const MAX_REPLACED = 4;
const MAX_LOOKS = 2;

/** Why a success ends a streak. */
const ENDS: NamedChecks<{ streak: Streak; step: Step }> = {
  "action-worked": ({ streak, step }) => isAbout(streak, step),
  "bisect-step": ({ step }) => step.bisects,
  // Each failure had a different target and the tool now works for another, so the agent is not stuck on it.
  "works-for-another-target": ({ streak: { attempts, programHash }, step }) =>
    programHash === step.programHash &&
    attempts.length > 1 &&
    new Set(attempts.map(({ actionHash }) => actionHash)).size === attempts.length,
};

/** Whether a success does what a streak was after by other means: `uv pip install x` after `pip install x`. */
function getsRound(streak: Streak, step: Step): boolean {
  if (streak.ofEdit) return step.effect === "edit" || step.edits === true;
  if (step.commandWords === undefined) return streak.programHash === step.programHash;
  return streak.attempts.some(({ commandWords }) => areAlike(commandWords, step.commandWords, 0.5));
}

/** A success ends the streaks of its action. */
export function addSuccess(history: AgentHistory, step: Step): Applied {
  const ends = (streak: Streak): CheckName | undefined => firstThatApplies(ENDS, { streak, step });
  const open = (streak: Streak): boolean => ends(streak) === undefined;
  const ended = history.streaks.map(ends).find(Boolean);
  const bypassed = history.streaks.filter((streak) => !streak.gotRound && getsRound(streak, step));
  for (const streak of bypassed) streak.gotRound = true;
  history.streaks = history.streaks.filter(open);
  history.replacedStreaks = history.replacedStreaks.filter(open);
  history.continued = history.continued.filter(({ actionHashes }) => !actionHashes.includes(step.actionHash));
  if (history.poll?.key.includes(step.actionHash)) history.poll = undefined;
  return { ends: ended ?? (bypassed.length > 0 ? "got-round" : undefined) };
}

/** The streak of a failed check that this call runs again, unchanged, only to see another part of its output. */
function takeAnotherLook({ history, step, failure, policy }: NewFailure): Streak | undefined {
  if (failure.checkHash === undefined || presetOf(policy).countsEveryFailure) return undefined;
  const streak = history.streaks.findLast((other) => other.failure.checkHash === failure.checkHash);
  const last = streak?.attempts.at(-1);
  if (!streak || last?.changes !== history.changes) return undefined;
  const looks = streak.attempts.flatMap((attempt) => (attempt.changes === last.changes && attempt.looks) || []);
  if (looks.length >= MAX_LOOKS || [last.callHash, ...looks].includes(step.callHash)) return undefined;
  last.looks = [...(last.looks ?? []), step.callHash];
  // Like a read, it does not move the attempts further apart.
  history.steps = last.steps;
  return streak;
}

/** A failure extends the streak of its problem, or starts one. */
export function addFailure(now: NewFailure): { streak: Streak; checks: Applied } {
  const { history, step, failure, policy } = now;
  const lookedAt = takeAnotherLook(now);
  if (lookedAt) return { streak: lookedAt, checks: { notCounted: "another-look" } };
  const { streak: found, check: sameProblem } = findSameProblem(now) ?? {};
  if (found && step.batch !== undefined && found.lastBatch === step.batch)
    return { streak: found, checks: { notCounted: "parallel-call" } };

  const newProblem = found ? undefined : whyNewProblem(now);
  const progress = found && !presetOf(policy).countsEveryFailure ? progressIn(found, step, failure) : undefined;
  const key = found?.key ?? `${failure.errorHash ?? ""}${step.callHash.slice(0, 8)}`;
  const highestLimit = Math.max(policy.limit, policy.exhausted, policy.grinding, policy.stalledFailures);
  const kept = Math.max(policy.maxEvents, highestLimit * limitMultiplierFor(history, key, step) * 2);
  const streak = extended(found && progress ? restarted(found, step.at) : found, key, step, failure, history, kept);

  const isReplaced = ({ attempts }: Streak): boolean => {
    const last = attempts.at(-1);
    return (
      last?.callHash === step.callHash || (last?.actionHash === step.actionHash && last.changes !== history.changes)
    );
  };
  const others = history.streaks.filter((other) => other !== found);
  const replaced = [...history.replacedStreaks.filter((other) => other !== found), ...others.filter(isReplaced)];
  history.replacedStreaks = replaced.slice(-MAX_REPLACED);
  history.streaks = [...others.filter((other) => !isReplaced(other)), streak].slice(-policy.maxEvents);
  history.justFailed = key;
  return { streak, checks: { sameProblem, newProblem, progress } };
}
