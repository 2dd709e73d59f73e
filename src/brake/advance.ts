import { firstThatApplies } from "./checks";
import type { Step } from "./classify/step";
import { newDesktop, watchGui } from "./computer-use/desktop";
import { countForTool, insteadOfStop, toolHint } from "./hints/advisory";
import { ladderHint } from "./hints/hint";
import { levelOf } from "./hints/ladder";
import { remind } from "./hints/unreported";
import type { Policy } from "./policy";
import { presetOf } from "./presets";
import { stopFor } from "./rules";
import type { Situation } from "./rules/rule";
import { tick } from "./streaks/counters";
import { excuseStreak, limitMultiplierFor, type AgentHistory } from "./streaks/history";
import { NOT_COUNTED } from "./streaks/not-counted";
import { polled, sinceWait } from "./streaks/polls";
import { CYCLE, noteResult } from "./streaks/recent";
import type { Streak } from "./streaks/streak";
import { addFailure, addSuccess } from "./streaks/update";
import type { Hint, Verdict } from "./verdict";

/** Takes one step into the history, and says what follows from it. */
export function advance(history: AgentHistory, reported: Step, policy: Policy): Verdict {
  const step = confirmed(reported, history);
  const named = step.own?.verb === "record" && history.streaks.find(({ key }) => key === history.justFailed);
  if (named) named.name = step.own?.subject;
  const notCounted = firstThatApplies(NOT_COUNTED, { step, sinceWait: history.sinceWait });
  if (step.effect === "none") return { level: 0, checks: { notCounted } };

  moveOn(history, step, policy);
  let verdict = judge(history, step, notCounted, policy);
  if (!presetOf(policy).mayStop)
    verdict = advise(history, notCounted ? { ...step, failure: undefined } : step, verdict, policy);
  const flagged = step.gui && watchGui((history.desktop ??= newDesktop()), step, step.gui, policy);
  return verdict.stop ? verdict : { ...verdict, hint: flagged ?? verdict.hint ?? remind(history, policy) };
}

/** Output that may report an error does so if a streak has that very error. */
function confirmed(step: Step, { streaks }: AgentHistory): Step {
  const { possibleFailure } = step;
  const persists = possibleFailure && streaks.some(({ failure }) => failure.errorHash === possibleFailure.errorHash);
  return persists ? { ...step, failure: possibleFailure, outputHash: undefined } : step;
}

function moveOn(history: AgentHistory, step: Step, policy: Policy): void {
  tick(history, step);
  history.justFailed = undefined;
  history.sinceWait = sinceWait(history.sinceWait, step);
  const remembered = (streak: Streak): boolean => history.calls - streak.lastCall <= policy.forgetAfterCalls;
  history.streaks = history.streaks.filter(remembered);
  history.replacedStreaks = history.replacedStreaks.filter(remembered);
  if (step.reportsTrouble) for (const streak of history.streaks) streak.told = true;
}

function judge(history: AgentHistory, step: Step, notCounted: string | undefined, policy: Policy): Verdict {
  const { failure } = step;
  const preset = presetOf(policy);
  const stopAt = (key: string, added: Partial<Situation>): Verdict["stop"] =>
    stopFor({ ...added, step, preset, limitMultiplier: limitMultiplierFor(history, key, step) }, policy);
  const uncounted = { level: 0, checks: { notCounted } } as const;

  const repeat = noteResult(history.recent, step, policy);
  if (!repeat) history.excused = history.excused.filter(({ key }) => key !== CYCLE);
  if (step.ignored) return uncounted;
  if (!failure) {
    addSuccess(history, step);
    return { ...uncounted, stop: stopAt(CYCLE, { repeat }) };
  }
  if (notCounted) {
    const poll = (history.poll = polled(history.poll, step, failure));
    return { ...uncounted, stop: stopAt(poll.key, { poll }) };
  }

  const { streak, checks } = addFailure({ history, step, failure, policy });
  const level = levelOf(streak.count, policy);
  if (checks.notCounted) return { level, checks };
  const verdict = { level, checks, streak: streak.key };
  const stop = stopAt(streak.key, { streak });
  if (stop && preset.mayStop) return { ...verdict, stop };
  const hint = climbLadder(history, streak, policy);
  // Where nothing may be stopped, only the first refusal of a sign-in has advice of its own.
  return !hint && stop?.reason === "auth" && streak.count === policy.authLimit
    ? { ...verdict, stop }
    : { ...verdict, hint };
}

/** Each level's hint comes once, and parallel calls share one. */
function climbLadder(history: AgentHistory, streak: Streak, policy: Policy): Hint | undefined {
  const level = levelOf(streak.count, policy);
  if (level <= streak.hinted || (streak.lastBatch !== undefined && streak.lastBatch === history.hintedBatch))
    return undefined;
  streak.hinted = level;
  history.hintedBatch = streak.lastBatch;
  return ladderHint(streak, level);
}

/** A stop becomes advice, and a tool that keeps failing gets a hint of its own. */
function advise(history: AgentHistory, step: Step, { stop, hint, ...verdict }: Verdict, policy: Policy): Verdict {
  // A streak goes on climbing the ladder. A cycle or a poll has none, so its advice comes ever more rarely.
  if (stop && stop.reason !== "auth") excuseStreak(history, stop.key, policy);
  const run = countForTool(history.tools, step, history.calls, policy);
  if (run) run.hinted = history.calls;
  return { ...verdict, hint: hint ?? (stop && insteadOfStop(stop)) ?? (run && toolHint(run, step)) };
}
