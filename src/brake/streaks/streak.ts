import type { Clock } from "./counters";
import { fingerprint } from "../../text/fingerprint";
import type { Level } from "../hints/ladder";
import type { Failure } from "../classify/outcome/failure";
import type { Policy } from "../policy";
import { areAlike } from "./sketch";
import type { Step } from "../classify/step";

/** One failure within a streak. */
export interface Attempt extends Pick<Clock, "steps" | "changes" | "edits" | "gains" | "runs"> {
  at: number;
  call: string;
  goal: string;
  sketch: string | undefined;
  /** How many attempts, up to this one, were small tweaks of its idea. */
  tweaks: number;
  result: string | undefined;
  remarks: string | undefined;
  /** After an edit, the same check printed something that it had not before. */
  probes: boolean;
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
  states: string[];
  means: string;
  lastCall: number;
  lastBatch: string | undefined;
  /** The agent has told the user of it. */
  told?: boolean | undefined;
  /** The agent has been reminded to. */
  reminded?: boolean | undefined;
}

export function isAbout({ attempts }: Streak, { goal }: Step): boolean {
  return attempts.some((attempt) => attempt.goal === goal);
}

/** The same command for one more file is the next item of a batch, and no new attempt at the last. */
function isNextItem(streak: Streak, step: Step, failure: Failure, clock: Clock): boolean {
  const sameCommand = failure.template !== undefined && failure.template === streak.failure.template;
  const untouched = streak.attempts.at(-1)?.edits === clock.edits;
  return (
    sameCommand &&
    (untouched ? failure.files !== streak.failure.files : !step.edits && failure.kin !== streak.failure.kin)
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
  clock: Clock,
  policy: Policy,
): Streak | undefined {
  const tried = ({ attempts }: Streak): boolean => attempts.some(({ call }) => call === step.call);
  const isSame = ({ identity, gist }: Streak["failure"]): boolean =>
    identity === failure.identity || (gist !== undefined && gist === failure.gist);
  // Once the agent has gone on to other work, the same message from another action is a new problem.
  const isCurrent = (streak: Streak): boolean =>
    clock.gains - (streak.attempts.at(-1)?.gains ?? 0) < policy.movedOnSteps || isAbout(streak, step);
  const same = streaks.filter((streak) => isSame(streak.failure) && isCurrent(streak));
  if (failure.identity === undefined) return same.find(tried);
  return (
    same.find(tried) ??
    // Parallel jobs report in any order, so the last error may be another while the whole is the same.
    streaks.find((streak) => tried(streak) && streak.failure.result === failure.result) ??
    same.findLast((streak) => !isNextItem(streak, step, failure, clock)) ??
    // Numbers that rise while nothing else changes are counters of a kind that we do not know.
    streaks.find((streak) => {
      const last = streak.attempts.at(-1);
      const unchanged = last?.call === step.call && last.changes === clock.changes;
      return unchanged && streak.failure.outline === failure.outline && sumOf(failure.error) >= sumOf(streak.error);
    })
  );
}

function stateOf({ tally, passed, site = [], marks = [] }: Streak["failure"]): string {
  return fingerprint([tally, passed, site[0], site[2], ...marks.toSorted()].join()).slice(0, 6);
}

/** The streak begins again, but remembers where it has been. */
export function restarted(streak: Streak, at: number): Streak {
  return { ...streak, count: 0, hinted: 0, since: at, attempts: [], told: undefined, reminded: undefined };
}

/** The main error stands, yet the same check now fails less often, passes more often, fails somewhere else, or one of its other errors has gone. */
export function hasProgressed({ failure: before, attempts, states }: Streak, step: Step, now: Failure): boolean {
  if (attempts.at(-1)?.goal !== step.goal) return false;
  if (step.bisects && before.result !== now.result) return true;
  if (before.result === now.result || states.includes(stateOf(now))) return false;
  if (attempts.at(-1)?.call === step.call && (now.passed ?? 0) > (before.passed ?? Infinity)) return true;
  if (before.tally !== undefined && (now.tally ?? 1) < before.tally) return true;
  // An edit above an error shifts its line, and an edit of the line changes its code. Both at once is another place.
  const [file, line, code] = (before.site && now.site?.map((part, i) => part !== before.site?.[i])) ?? [];
  if (file === true || (line && code)) return true;
  return before.marks?.some((mark) => !now.marks?.includes(mark)) ?? false;
}

export function extended(
  known: Streak | undefined,
  key: string,
  step: Step,
  { error, ...failure }: Failure,
  clock: Clock,
  kept: number,
): Streak {
  const { steps, changes, edits, gains, runs } = clock;
  const { at, call, goal } = step;
  const { result, sketch, remarks } = failure;
  const checks = known?.attempts.filter((earlier) => earlier.goal === goal) ?? [];
  const probes = checks.length > 0 && checks.every((earlier) => earlier.edits !== edits && earlier.remarks !== remarks);
  // Checking again after an edit or a remedy is ordinary work. Tweaks are in the call itself.
  const tweaked = (earlier: Attempt): boolean =>
    earlier.runs === runs &&
    (earlier.edits === edits || step.edits === true) &&
    (earlier.goal === goal || areAlike(earlier.sketch, sketch));
  const tweaks = 1 + Math.max(0, ...(known?.attempts ?? []).filter(tweaked).map((earlier) => earlier.tweaks));
  const attempt = { at, call, goal, result, remarks, probes, sketch, tweaks, steps, changes, edits, gains, runs };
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
    states: [...new Set([...(known?.states ?? []), stateOf(failure)])].slice(-kept),
    means: step.means,
    lastCall: clock.calls,
    lastBatch: step.batch,
    told: known?.told,
    reminded: known?.reminded,
  };
}
