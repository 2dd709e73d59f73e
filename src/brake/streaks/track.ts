import { countForTool, insteadOfStop, toolHint, type ToolRun } from "../hints/advisory";
import { newClock, tick, type Clock } from "./counters";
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
export interface Track extends Clock {
  /** Set once the agent has waited: the calls that it has made since, so long as none changed anything. */
  sinceWait?: string[] | undefined;
  /** The streak that the previous call added to. */
  justFailed?: string | undefined;
  /** This turn has been sent back already. */
  sentBack?: boolean;
  hintedBatch?: string | undefined;
  streaks: Streak[];
  /** Streaks whose error gave way to another. If it comes back, that was no progress. */
  shelved: Streak[];
  recent: Seen[];
  poll?: Poll | undefined;
  tools: ToolRun[];
  desktop?: Desktop | undefined;
  /** Stops for which the user chose Continue, with the actions whose success ends that. */
  excused: { key: string; goals: string[]; patience: number }[];
}

const MAX_SHELVED = 4;

export function newTrack(): Track {
  return { ...newClock(), streaks: [], shelved: [], recent: [], tools: [], excused: [] };
}

/** Takes one step into the track, and says what follows from it. */
export function advance(track: Track, reported: Step, policy: Policy): Verdict {
  const { doubt } = reported;
  const persists = doubt && track.streaks.some(({ failure }) => failure.identity === doubt.identity);
  const step = persists ? { ...reported, failure: doubt, result: undefined } : reported;
  const named = step.own?.verb === "record" && track.streaks.find(({ key }) => key === track.justFailed);
  if (named) named.name = step.own?.subject;
  if (step.effect === "none") return { level: 0 };
  const poll = step.failure && isPoll(step, step.failure, track.sinceWait);
  moveOn(track, step, policy);
  const repeat = see(track.recent, step, policy);
  if (!repeat) track.excused = track.excused.filter(({ key }) => key !== CYCLE);

  let verdict: Verdict;
  if (!step.failure) verdict = succeed(track, step, repeat, policy);
  else verdict = poll ? wait(track, step, step.failure, policy) : fail(track, step, step.failure, policy);
  if (policy.preset === "advisory")
    verdict = advise(track, poll ? { ...step, failure: undefined } : step, verdict, policy);

  const flagged = step.gui && watchGui((track.desktop ??= newDesktop()), step, step.gui, policy);
  if (verdict.stop) return verdict;
  const hint = flagged ?? verdict.hint ?? remind(track, policy);
  return hint ? { level: verdict.level, hint } : verdict;
}

function moveOn(track: Track, step: Step, policy: Policy): void {
  tick(track, step);
  track.justFailed = undefined;
  track.sinceWait = sinceWait(track.sinceWait, step);
  const remembered = (streak: Streak): boolean => track.calls - streak.lastCall <= policy.forgetAfterCalls;
  track.streaks = track.streaks.filter(remembered);
  track.shelved = track.shelved.filter(remembered);
  if (step.reports) for (const streak of track.streaks) streak.told = true;
}

function patienceFor(track: Track, key: string, step: Step): number {
  const excuses = track.excused.filter((excuse) => excuse.key === key || excuse.goals.includes(step.goal));
  return Math.max(1, ...excuses.map(({ patience }) => patience));
}

function succeed(track: Track, step: Step, repeat: Seen | undefined, policy: Policy): Verdict {
  if (step.ignored) return { level: 0 };
  // A tool that fails for some targets and works for others is being used, not fought with.
  const scattered = ({ attempts, means }: Streak): boolean =>
    means === step.means && attempts.length > 1 && new Set(attempts.map(({ goal }) => goal)).size === attempts.length;
  const open = (streak: Streak): boolean => !step.bisects && !isAbout(streak, step) && !scattered(streak);
  track.streaks = track.streaks.filter(open);
  track.shelved = track.shelved.filter(open);
  track.excused = track.excused.filter(({ goals }) => !goals.includes(step.goal));
  if (track.poll?.key.includes(step.goal)) track.poll = undefined;
  const stop = repeat && cycle(repeat, step, policy, patienceFor(track, CYCLE, step));
  return stop ? { level: 0, stop } : { level: 0 };
}

function wait(track: Track, step: Step, failure: Failure, policy: Policy): Verdict {
  track.poll = polled(track.poll, step, failure);
  const stop = endlessPoll(track.poll, step, failure, policy, patienceFor(track, track.poll.key, step));
  return stop ? { level: 0, stop } : { level: 0 };
}

function fail(track: Track, step: Step, failure: Failure, policy: Policy): Verdict {
  const strict = policy.preset === "strict";
  const about = (streak: Streak): boolean => streak.attempts.at(-1)?.goal === step.goal;
  const found =
    (strict ? track.streaks.find(about) : undefined) ??
    streakFor([...track.shelved, ...track.streaks], step, failure, track, policy);
  if (found && step.batch !== undefined && found.lastBatch === step.batch)
    return { level: levelOf(found.count, policy) };

  const known = found && !strict && hasProgressed(found, step, failure) ? restarted(found, step.at) : found;
  const key = found?.key ?? `${failure.identity ?? ""}${step.call.slice(0, 8)}`;
  const patience = patienceFor(track, key, step);
  const needed = Math.max(policy.limit, policy.exhausted, policy.grinding, policy.stalledFailures) * patience * 2;
  const streak = extended(known, key, step, failure, track, Math.max(policy.maxEvents, needed));
  const superseded = (other: Streak): boolean =>
    other.attempts.at(-1)?.call === step.call || (about(other) && other.attempts.at(-1)?.changes !== track.changes);
  const others = track.streaks.filter((other) => other !== found);
  track.shelved = [...track.shelved.filter((other) => other !== found), ...others.filter(superseded)].slice(
    -MAX_SHELVED,
  );
  track.streaks = [...others.filter((other) => !superseded(other)), streak].slice(-policy.maxEvents);
  track.justFailed = key;
  return judge(track, streak, patience, policy);
}

function judge(track: Track, streak: Streak, patience: number, policy: Policy): Verdict {
  const level = levelOf(streak.count, policy);
  const latest = streak.attempts.at(-1);
  const reason = latest && STOP_RULES.map((rule) => rule({ streak, latest, policy, patience })).find(Boolean);
  const { key, action, error, count, since, name } = streak;
  const stop = reason && { reason, key, action, error, count, since, name };
  if (stop && policy.preset !== "advisory") return { level, stop };
  const due = level > streak.hinted && (streak.lastBatch === undefined || streak.lastBatch !== track.hintedBatch);
  // With `advisory`, only the first refusal of a sign-in has advice of its own.
  if (!due) return stop?.reason === "auth" && count === policy.authLimit ? { level, stop } : { level };
  streak.hinted = level;
  track.hintedBatch = streak.lastBatch;
  return { level, hint: ladderHint(streak, level) };
}

/** With `advisory`, a stop becomes advice, and a tool that keeps failing gets a hint of its own. */
function advise(track: Track, step: Step, { level, stop, hint }: Verdict, policy: Policy): Verdict {
  // A streak goes on climbing the ladder. A cycle or a poll has none, so its advice comes ever more rarely.
  if (stop && stop.reason !== "auth") excuseStreak(track, stop.key, policy);
  const run = countForTool(track.tools, step, track.calls, policy);
  if (run) run.hinted = track.calls;
  const advice = hint ?? (stop && insteadOfStop(stop)) ?? (run && toolHint(run, step));
  return advice ? { level, hint: advice } : { level };
}

export function clearStreak(track: Track, key: string): void {
  track.streaks = track.streaks.filter((streak) => streak.key !== key);
  track.shelved = [];
  if (track.poll?.key === key) track.poll = undefined;
  if (track.desktop) track.desktop.flags = [];
  for (const seen of track.recent) seen.count = 0;
}

/** The user chose Continue: the streak is cleared, and its thresholds double until the action succeeds. */
export function excuseStreak(track: Track, key: string, policy: Policy): void {
  const goals = [...new Set(track.streaks.find((streak) => streak.key === key)?.attempts.map(({ goal }) => goal))];
  const earlier = track.excused.filter(
    (excuse) => excuse.key === key || excuse.goals.some((goal) => goals.includes(goal)),
  );
  const patience = 2 * Math.max(1, ...earlier.map((excuse) => excuse.patience));
  const others = track.excused.filter((excuse) => !earlier.includes(excuse));
  track.excused = [...others, { key, goals, patience }].slice(-policy.maxEvents);
  clearStreak(track, key);
}

/** The user has spoken, or paused the brake: every streak and red flag ends, while what they excused stays excused. */
export function clearTrack(track: Track): void {
  Object.assign(track, {
    streaks: [],
    shelved: [],
    recent: [],
    tools: [],
    poll: undefined,
    sinceWait: undefined,
    sentBack: false,
  });
  if (track.desktop) track.desktop = { ...newDesktop(), view: track.desktop.view };
}
