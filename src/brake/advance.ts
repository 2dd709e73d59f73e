import type { CheckName } from "./check-meanings";
import { firstThatApplies, type Applied } from "./checks";
import { markOf, withMarks } from "./classify/marks";
import type { Step } from "./classify/step";
import { newDesktop, watchGui } from "./computer-use/desktop";
import { toolAdvice } from "./hints/advisory";
import { ladderHint } from "./hints/hint";
import { levelOf } from "./hints/ladder";
import { remind } from "./hints/unreported";
import type { Policy } from "./policy";
import { presetOf } from "./presets";
import { ruleHint, stopOrWarning } from "./hints/warning";
import type { Situation } from "./rules/rule";
import { tick } from "./streaks/counters";
import { continueStreak, limitMultiplierFor, type AgentHistory } from "./streaks/history";
import { noteFailure, noteSuccess, type FreshStarts } from "./streaks/fresh-starts";
import { noteContent } from "./streaks/learned";
import { isExperimenting, isSpreading, limitFactorFor } from "./streaks/limit-factor";
import { signInTally, withPageRefusal } from "./streaks/sign-ins";
import { addCall, addRefusal, addTo, type Tallies, type Tally } from "./streaks/tallies";
import { NOT_COUNTED } from "./streaks/not-counted";
import { polled, sinceWait } from "./streaks/polls";
import { CYCLE, noteResult } from "./streaks/recent";
import type { Streak } from "./streaks/streak";
import { SUBAGENT_TREE, type Growth } from "./streaks/subagent-tree";
import { noteWait } from "./streaks/waits";
import { addFailure, addSuccess } from "./streaks/update";
import type { Hint, Verdict } from "./verdict";

/** The session's state that a call is judged by, besides the history of its own agent or subagent. */
export interface Shared {
  starts: FreshStarts;
  /** How many calls the main agent has made. */
  parentCalls: number;
  /** The folder that the session works in. */
  folder?: string | undefined;
}

/** What an event added to, and by which checks. */
type Added = Pick<Situation, "step" | "streak" | "poll" | "repeat" | "tallies" | "growth" | "checks">;

/** Adds a call to the history, and returns the hint or the stop that it leads to, if any. */
export function advance(history: AgentHistory, reported: Step, policy: Policy, shared?: Shared): Verdict {
  const step = withPageRefusal(history, reported, shared?.folder);
  const named = step.own?.verb === "record" && history.streaks.find(({ key }) => key === history.justFailed);
  if (named) named.name = step.own?.subject;
  const notCounted = firstThatApplies(NOT_COUNTED, {
    step,
    sinceWait: history.sinceWait,
    lastIdle: history.tallies?.idle?.action,
  });
  if (step.effect === "none") {
    const tallies =
      step.refusal === undefined || wasCounted(history, step) ? {} : addRefusal((history.tallies ??= {}), step);
    return judge(history, { step, tallies, checks: { ...step.checks, notCounted } }, policy);
  }

  moveOn(history, step, policy);
  const verdict = judge(history, withStaleness(history, step, add(history, step, notCounted, policy, shared)), policy);
  const ofTool = presetOf(policy).mayStop
    ? undefined
    : toolAdvice(history, notCounted ? { ...step, failure: undefined } : step, policy);
  const flagged = step.gui && watchGui((history.desktop ??= newDesktop()), step, step.gui, policy);
  return verdict.stop ? verdict : { ...verdict, hint: flagged ?? verdict.hint ?? ofTool ?? remind(history, policy) };
}

/** Counts a call that we have just refused. */
export function advanceRefused(history: AgentHistory, step: Step, policy: Policy): Verdict {
  history.refusedByUs = [...(history.refusedByUs ?? []), step.actionHash].slice(-policy.maxEvents);
  const tallies = step.refusal === undefined ? {} : addRefusal((history.tallies ??= {}), step);
  return judge(history, { step, tallies, checks: { notCounted: "refused" } }, policy);
}

/** Counts the end of a turn. `sentBack` means that a hook sent the agent back to work at its previous end. */
export function advanceTurnEnd(
  history: AgentHistory,
  { at, sentBack, check, tally }: { at: number; sentBack: boolean; check?: CheckName | undefined; tally?: Tally },
  policy: Policy,
): Verdict {
  const tallies = (history.tallies ??= {});
  if (!sentBack) tallies["sent-back"] = undefined;
  const added = addTo(tallies, "sent-back", { at, action: "ending the turn" });
  return judge(
    history,
    { tallies: { ...added, ...(tally && { "idle-turns": tally }) }, checks: { turn: check } },
    policy,
  );
}

/** Judges a subagent that starts another. `main` is the main agent's history, which keeps Continue for the whole tree. */
export function advanceGrowth(
  history: AgentHistory,
  main: AgentHistory,
  { step, growth }: { step: Step; growth: Growth },
  policy: Policy,
): Verdict {
  const checks: Applied = { subagents: growth.level > 2 ? "deeply-nested" : "nested" };
  return { ...judge(history, { step, growth, tallies: {}, checks }, policy, main), tallies: [SUBAGENT_TREE] };
}

/** Whether this refusal was already counted when we made it. Some agents report such a call afterwards. */
function wasCounted({ refusedByUs = [] }: AgentHistory, step: Step): boolean {
  const index = refusedByUs.indexOf(step.actionHash);
  return index >= 0 && refusedByUs.splice(index, 1).length > 0;
}

function moveOn(history: AgentHistory, step: Step, policy: Policy): void {
  tick(history, step);
  history.justFailed = undefined;
  history.sinceWait = sinceWait(history.sinceWait, step);
  const remembered = (streak: Streak): boolean => history.calls - streak.lastCall <= policy.forgetAfterCalls;
  history.streaks = history.streaks.filter(remembered);
  history.replacedStreaks = history.replacedStreaks.filter(remembered);
  if (step.effect === "edit" && !step.failure) {
    const { marks = "", count = 0 } = history.editedFiles ?? {};
    const file = markOf(step.actionHash);
    history.editedFiles = {
      marks: withMarks(marks, file, policy.maxEvents),
      count: count + (marks.includes(file) ? 0 : 1),
    };
  }
  if (step.reportsTrouble) for (const streak of history.streaks) streak.told = true;
}

/** Adds the counts of reads and waits that bring nothing new. */
function withStaleness(history: AgentHistory, step: Step, added: Added): Added {
  if (step.ignored) return added;
  const [content, wait] = [noteContent(history, step, added.repeat), noteWait(history, step)];
  return {
    ...added,
    tallies: { ...added.tallies, ...content.tallies, ...wait.tallies },
    checks: { ...added.checks, nothingNew: content.check ?? wait.check },
  };
}

function add(
  history: AgentHistory,
  step: Step,
  notCounted: CheckName | undefined,
  policy: Policy,
  shared?: Shared,
): Added {
  const { failure } = step;
  const checks = { ...step.checks, notCounted };
  const repeat = noteResult(history, step, policy);
  if (!repeat) history.continued = history.continued.filter(({ key }) => key !== CYCLE);
  const tally = (counted: boolean, progress = false): Tallies =>
    addCall((history.tallies ??= {}), step, { isNew: !repeat, counted, progress });

  if (step.ignored) return { step, tallies: tally(false), checks };
  if (step.idles && notCounted) return { step, repeat, tallies: {}, checks };
  if (!failure) {
    if (shared) noteSuccess(shared.starts, step);
    const moreRoom = repeat && limitFactorFor({ step, repeat }, policy).check;
    return { step, repeat, tallies: tally(false), checks: { ...checks, ...addSuccess(history, step), moreRoom } };
  }
  if (notCounted) {
    history.poll = polled(history.poll, step, failure);
    return { step, poll: history.poll, tallies: tally(false), checks };
  }
  const { streak, checks: joined } = addFailure({ history, step, failure, policy });
  if (joined.notCounted) return { step, streak, tallies: {}, checks: { ...checks, ...joined } };
  const tallies = tally(true, joined.progress !== undefined);
  if (failure.signIn) tallies["sign-in"] = signInTally(history, streak);
  if (shared && !joined.progress) tallies["fresh-start"] = noteFailure(shared.starts, step, shared.parentCalls);
  const moreRoom = firstThatApplies({ "change-spans-files": isSpreading, experimenting: isExperimenting }, streak);
  return { step, streak, tallies, checks: { ...checks, ...joined, moreRoom } };
}

function judge(history: AgentHistory, added: Added, policy: Policy, continued = history): Verdict {
  const { step, streak, tallies, checks } = added;
  const level = streak ? levelOf(streak.count, policy) : 0;
  if (streak && checks.notCounted) return { level, checks };
  const preset = presetOf(policy);
  const multiplier = (key: string): number => limitMultiplierFor(continued, key, step);
  const { stop, hint } = stopOrWarning(history, { ...added, preset, multiplier, lookAhead: 0 }, policy);
  const verdict = { level, checks, streak: streak?.key, tallies: Object.keys(tallies) };
  if (stop && preset.mayStop) return { ...verdict, stop };
  const ladder = hint ?? (streak && climbLadder(history, streak, policy));
  // Under `advisory`, a streak gets the ladder's hints instead of a stop. Any other loop gets its rule's advice, and
  // its limit doubles so that the advice comes less and less often.
  if (!stop || stop.key === streak?.key) return { ...verdict, hint: ladder };
  continueStreak(continued, stop.key, policy);
  return { ...verdict, hint: ruleHint(stop) };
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
