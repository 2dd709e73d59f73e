import { ladderHint } from "./hint";
import { levelOf } from "./ladder";
import type { Policy } from "./policy";
import type { Failure, Step } from "./step";
import { STOP_RULES } from "./stops";
import type { Streak } from "./streak";
import type { Verdict } from "./verdict";

/** What the engine remembers of one agent or subagent in one session. Plain JSON, bounded in size. */
export interface Track {
  calls: number;
  /** Calls that were no reads. */
  steps: number;
  /** How often something happened that could alter a result. */
  changes: number;
  edits: number;
  lastRun?: string;
  /** The streak that the previous call added to. */
  justFailed?: string | undefined;
  streaks: Streak[];
  /** Errors for which the user chose Continue, with the calls whose success ends that. */
  excused: { key: string; calls: string[]; patience: number }[];
}

export function newTrack(): Track {
  return { calls: 0, steps: 0, changes: 0, edits: 0, streaks: [], excused: [] };
}

/** Takes one step into the track, and says what follows from it. */
export function advance(track: Track, step: Step, policy: Policy): Verdict {
  if (step.effect === "none") {
    const streak = track.streaks.find(({ key }) => key === track.justFailed);
    if (streak && step.own?.verb === "record") streak.name = step.own.subject;
    return { level: 0 };
  }
  count(track, step);
  // A call that succeeds, or meets another error, ends the streak that it was the latest attempt of.
  const key = step.failure && (step.failure.identity ?? step.call);
  track.streaks = track.streaks.filter(
    (streak) =>
      track.calls - streak.lastCall <= policy.forgetAfterCalls &&
      (streak.key === key || !streak.attempts.some(({ call }) => call === step.call)),
  );
  track.justFailed = key;
  if (step.failure && key !== undefined) return fail(track, step, step.failure, key, policy);
  track.excused = track.excused.filter(({ calls }) => !calls.includes(step.call));
  return { level: 0 };
}

function count(track: Track, { effect, failure, call }: Step): void {
  track.calls++;
  if (effect === "read" && !failure) return;
  track.steps++;
  if (effect === "edit" && !failure) track.edits++;
  if (effect === "edit" ? !failure : effect === "run" && call !== track.lastRun) track.changes++;
  if (effect === "run") track.lastRun = call;
}

function fail(track: Track, step: Step, failure: Failure, key: string, policy: Policy): Verdict {
  const known = track.streaks.find((streak) => streak.key === key);
  if (known && step.batch !== undefined && known.lastBatch === step.batch)
    return { level: levelOf(known.count, policy) };
  const patience = track.excused.find((excuse) => excuse.key === key)?.patience ?? 1;
  const { steps, changes, edits } = track;
  const streak: Streak = {
    key,
    action: step.action,
    error: failure.error,
    count: (known?.count ?? 0) + 1,
    hinted: known?.hinted ?? 0,
    since: known?.since ?? step.at,
    name: known?.name,
    attempts: [...(known?.attempts ?? []), { call: step.call, result: failure.result, steps, changes, edits }].slice(
      -Math.max(policy.maxEvents, policy.limit * patience, policy.exhausted * patience),
    ),
    lastCall: track.calls,
    lastBatch: step.batch,
  };
  track.streaks = [...track.streaks.filter((other) => other !== known), streak].slice(-policy.maxEvents);

  const level = levelOf(streak.count, policy);
  const reason = STOP_RULES.map((rule) => rule({ streak, policy, patience })).find(Boolean);
  if (reason) {
    const { action, error, count, since, name } = streak;
    return { level, stop: { reason, key, action, error, count, since, name } };
  }
  if (level <= streak.hinted) return { level };
  streak.hinted = level;
  return { level, hint: ladderHint(streak, level) };
}

export function clearStreak(track: Track, key: string): void {
  track.streaks = track.streaks.filter((streak) => streak.key !== key);
}

/** The user chose Continue: the streak is cleared, and its thresholds double until the action succeeds. */
export function excuseStreak(track: Track, key: string, policy: Policy): void {
  const calls = track.streaks.find((streak) => streak.key === key)?.attempts.map(({ call }) => call) ?? [];
  const patience = 2 * (track.excused.find((excuse) => excuse.key === key)?.patience ?? 1);
  const others = track.excused.filter((excuse) => excuse.key !== key);
  track.excused = [...others, { key, calls: [...new Set(calls)], patience }].slice(-policy.maxEvents);
  clearStreak(track, key);
}

/** The user has spoken, or paused the brake: every streak ends, while what they excused stays excused. */
export function clearTrack(track: Track): void {
  track.streaks = [];
}
