import { countForTool, insteadOfStop, toolHint, type ToolRun } from "../hints/advisory";
import { newCounters, tick, type Counters } from "./counters";
import { newDesktop, watchGui, type Desktop } from "../computer-use/desktop";
import { ladderHint } from "../hints/hint";
import { levelOf } from "../hints/ladder";
import type { Failure } from "../classify/outcome/failure";
import type { Policy } from "../policy";
import type { Step } from "../classify/step";
import { STOP_RULES } from "../rules";
import { cycle, CYCLE, see, type Seen } from "../rules/cycle";
import { endlessPoll, isPoll, polled, sinceWait, type Poll } from "../rules/poll";
import { extended, hasProgressed, isAbout, restarted, streakFor, type Streak } from "./streak";
import { remind } from "../hints/unreported";
import type { Verdict } from "../verdict";

/** What the engine remembers of one agent or subagent in one session. Plain JSON, bounded in size. */
export interface AgentHistory extends Counters {
  /** Set once the agent has waited: the calls that it has made since, so long as none changed anything. */
  sinceWait?: string[] | undefined;
  /** The streak that the previous call added to. */
  justFailed?: string | undefined;
  /** This turn has been sent back already. */
  sentBack?: boolean;
  hintedBatch?: string | undefined;
  streaks: Streak[];
  /** Streaks whose error gave way to another. If it comes back, that was no progress. */
  replacedStreaks: Streak[];
  recent: Seen[];
  poll?: Poll | undefined;
  tools: ToolRun[];
  desktop?: Desktop | undefined;
  /** Stops for which the user chose Continue, with the actions whose success ends that. */
  excused: { key: string; actionHashes: string[]; limitMultiplier: number }[];
}

const MAX_REPLACED = 4;

export function newHistory(): AgentHistory {
  return { ...newCounters(), streaks: [], replacedStreaks: [], recent: [], tools: [], excused: [] };
}

/** Takes one step into the history, and says what follows from it. */
export function advance(history: AgentHistory, reported: Step, policy: Policy): Verdict {
  const { possibleFailure } = reported;
  const persists =
    possibleFailure && history.streaks.some(({ failure }) => failure.errorHash === possibleFailure.errorHash);
  const step = persists ? { ...reported, failure: possibleFailure, outputHash: undefined } : reported;
  const named = step.own?.verb === "record" && history.streaks.find(({ key }) => key === history.justFailed);
  if (named) named.name = step.own?.subject;
  if (step.effect === "none") return { level: 0 };
  const poll = step.failure && isPoll(step, step.failure, history.sinceWait);
  moveOn(history, step, policy);
  const repeat = see(history.recent, step, policy);
  if (!repeat) history.excused = history.excused.filter(({ key }) => key !== CYCLE);

  let verdict: Verdict;
  if (!step.failure) verdict = succeed(history, step, repeat, policy);
  else verdict = poll ? wait(history, step, step.failure, policy) : fail(history, step, step.failure, policy);
  if (policy.preset === "advisory")
    verdict = advise(history, poll ? { ...step, failure: undefined } : step, verdict, policy);

  const flagged = step.gui && watchGui((history.desktop ??= newDesktop()), step, step.gui, policy);
  if (verdict.stop) return verdict;
  const hint = flagged ?? verdict.hint ?? remind(history, policy);
  return hint ? { level: verdict.level, hint } : verdict;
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

function limitMultiplierFor(history: AgentHistory, key: string, step: Step): number {
  const excuses = history.excused.filter(
    (excuse) => excuse.key === key || excuse.actionHashes.includes(step.actionHash),
  );
  return Math.max(1, ...excuses.map(({ limitMultiplier }) => limitMultiplier));
}

function succeed(history: AgentHistory, step: Step, repeat: Seen | undefined, policy: Policy): Verdict {
  if (step.ignored) return { level: 0 };
  // A tool that fails for some targets and works for others is being used, not fought with.
  const scattered = ({ attempts, programHash }: Streak): boolean =>
    programHash === step.programHash &&
    attempts.length > 1 &&
    new Set(attempts.map(({ actionHash }) => actionHash)).size === attempts.length;
  const open = (streak: Streak): boolean => !step.bisects && !isAbout(streak, step) && !scattered(streak);
  history.streaks = history.streaks.filter(open);
  history.replacedStreaks = history.replacedStreaks.filter(open);
  history.excused = history.excused.filter(({ actionHashes }) => !actionHashes.includes(step.actionHash));
  if (history.poll?.key.includes(step.actionHash)) history.poll = undefined;
  const stop = repeat && cycle(repeat, step, policy, limitMultiplierFor(history, CYCLE, step));
  return stop ? { level: 0, stop } : { level: 0 };
}

function wait(history: AgentHistory, step: Step, failure: Failure, policy: Policy): Verdict {
  history.poll = polled(history.poll, step, failure);
  const stop = endlessPoll(history.poll, step, failure, policy, limitMultiplierFor(history, history.poll.key, step));
  return stop ? { level: 0, stop } : { level: 0 };
}

function fail(history: AgentHistory, step: Step, failure: Failure, policy: Policy): Verdict {
  const strict = policy.preset === "strict";
  const about = (streak: Streak): boolean => streak.attempts.at(-1)?.actionHash === step.actionHash;
  const found =
    (strict ? history.streaks.find(about) : undefined) ??
    streakFor([...history.replacedStreaks, ...history.streaks], step, failure, history, policy);
  if (found && step.batch !== undefined && found.lastBatch === step.batch)
    return { level: levelOf(found.count, policy) };

  const known = found && !strict && hasProgressed(found, step, failure) ? restarted(found, step.at) : found;
  const key = found?.key ?? `${failure.errorHash ?? ""}${step.callHash.slice(0, 8)}`;
  const limitMultiplier = limitMultiplierFor(history, key, step);
  const needed =
    Math.max(policy.limit, policy.exhausted, policy.grinding, policy.stalledFailures) * limitMultiplier * 2;
  const streak = extended(known, key, step, failure, history, Math.max(policy.maxEvents, needed));
  const superseded = (other: Streak): boolean =>
    other.attempts.at(-1)?.callHash === step.callHash ||
    (about(other) && other.attempts.at(-1)?.changes !== history.changes);
  const others = history.streaks.filter((other) => other !== found);
  history.replacedStreaks = [
    ...history.replacedStreaks.filter((other) => other !== found),
    ...others.filter(superseded),
  ].slice(-MAX_REPLACED);
  history.streaks = [...others.filter((other) => !superseded(other)), streak].slice(-policy.maxEvents);
  history.justFailed = key;
  return judge(history, streak, limitMultiplier, policy);
}

function judge(history: AgentHistory, streak: Streak, limitMultiplier: number, policy: Policy): Verdict {
  const level = levelOf(streak.count, policy);
  const latest = streak.attempts.at(-1);
  const reason = latest && STOP_RULES.map((rule) => rule({ streak, latest, policy, limitMultiplier })).find(Boolean);
  const { key, action, error, count, since, name } = streak;
  const stop = reason && { reason, key, action, error, count, since, name };
  if (stop && policy.preset !== "advisory") return { level, stop };
  const due = level > streak.hinted && (streak.lastBatch === undefined || streak.lastBatch !== history.hintedBatch);
  // With `advisory`, only the first refusal of a sign-in has advice of its own.
  if (!due) return stop?.reason === "auth" && count === policy.authLimit ? { level, stop } : { level };
  streak.hinted = level;
  history.hintedBatch = streak.lastBatch;
  return { level, hint: ladderHint(streak, level) };
}

/** With `advisory`, a stop becomes advice, and a tool that keeps failing gets a hint of its own. */
function advise(history: AgentHistory, step: Step, { level, stop, hint }: Verdict, policy: Policy): Verdict {
  // A streak goes on climbing the ladder. A cycle or a poll has none, so its advice comes ever more rarely.
  if (stop && stop.reason !== "auth") excuseStreak(history, stop.key, policy);
  const run = countForTool(history.tools, step, history.calls, policy);
  if (run) run.hinted = history.calls;
  const advice = hint ?? (stop && insteadOfStop(stop)) ?? (run && toolHint(run, step));
  return advice ? { level, hint: advice } : { level };
}

export function clearStreak(history: AgentHistory, key: string): void {
  history.streaks = history.streaks.filter((streak) => streak.key !== key);
  history.replacedStreaks = [];
  if (history.poll?.key === key) history.poll = undefined;
  if (history.desktop) history.desktop.flags = [];
  for (const seen of history.recent) seen.count = 0;
}

/** The user chose Continue: the streak is cleared, and its thresholds double until the action succeeds. */
export function excuseStreak(history: AgentHistory, key: string, policy: Policy): void {
  const actionHashes = [
    ...new Set(history.streaks.find((streak) => streak.key === key)?.attempts.map(({ actionHash }) => actionHash)),
  ];
  const earlier = history.excused.filter(
    (excuse) => excuse.key === key || excuse.actionHashes.some((hash) => actionHashes.includes(hash)),
  );
  const limitMultiplier = 2 * Math.max(1, ...earlier.map((excuse) => excuse.limitMultiplier));
  const others = history.excused.filter((excuse) => !earlier.includes(excuse));
  history.excused = [...others, { key, actionHashes, limitMultiplier }].slice(-policy.maxEvents);
  clearStreak(history, key);
}

/** The user has spoken, or paused the brake: every streak and red flag ends, while what they excused stays excused. */
export function clearHistory(history: AgentHistory): void {
  Object.assign(history, {
    streaks: [],
    replacedStreaks: [],
    recent: [],
    tools: [],
    poll: undefined,
    sinceWait: undefined,
    sentBack: false,
  });
  if (history.desktop) history.desktop = { ...newDesktop(), view: history.desktop.view };
}
