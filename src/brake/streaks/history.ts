import type { Page } from "../classify/outcome/web-page";
import type { Step } from "../classify/step";
import { newDesktop, type Desktop } from "../computer-use/desktop";
import type { ToolCounts } from "../hints/advisory";
import type { Policy } from "../policy";
import { newCounters, type Counters } from "./counters";
import type { Poll } from "./polls";
import type { Seen } from "./recent";
import type { Streak } from "./streak";
import type { Tallies } from "./tallies";

/** What the engine remembers of one agent or subagent in one session. Plain JSON, bounded in size. */
export interface AgentHistory extends Counters, ToolCounts {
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
  tallies?: Tallies | undefined;
  /** When each rule last warned. */
  warned?: Record<string, { at: number; batch?: string | undefined }> | undefined;
  /** The actions that we refused, and that the agent may yet report as refused. */
  refusedByUs?: string[] | undefined;
  /** Where the agent's browser is. */
  page?: Page | undefined;
  desktop?: Desktop | undefined;
  /** Stops for which the user chose Continue, with the actions whose success ends that. */
  continued: { key: string; actionHashes: string[]; limitMultiplier: number }[];
}

export function newHistory(): AgentHistory {
  return { ...newCounters(), streaks: [], replacedStreaks: [], recent: [], tools: [], continued: [] };
}

export function limitMultiplierFor(history: AgentHistory, key: string, step?: Step): number {
  const matching = history.continued.filter(
    (problem) => problem.key === key || (step && problem.actionHashes.includes(step.actionHash)),
  );
  return Math.max(1, ...matching.map(({ limitMultiplier }) => limitMultiplier));
}

export function clearStreak(history: AgentHistory, key: string): void {
  history.streaks = history.streaks.filter((streak) => streak.key !== key);
  history.replacedStreaks = [];
  history.tallies = history.warned = undefined;
  if (history.poll?.key === key) history.poll = undefined;
  if (history.desktop) history.desktop.flags = [];
  for (const seen of history.recent) seen.count = 0;
}

/** The user chose Continue: the streak is cleared, and its thresholds double until the action succeeds. */
export function continueStreak(history: AgentHistory, key: string, policy: Policy): void {
  const actionHashes = [
    ...new Set(history.streaks.find((streak) => streak.key === key)?.attempts.map(({ actionHash }) => actionHash)),
  ];
  const earlier = history.continued.filter(
    (problem) => problem.key === key || problem.actionHashes.some((hash) => actionHashes.includes(hash)),
  );
  const limitMultiplier = 2 * Math.max(1, ...earlier.map((problem) => problem.limitMultiplier));
  const others = history.continued.filter((problem) => !earlier.includes(problem));
  history.continued = [...others, { key, actionHashes, limitMultiplier }].slice(-policy.maxEvents);
  clearStreak(history, key);
}

/** The user has spoken, or paused the brake: every streak and red flag ends, while what they excused stays excused. */
export function clearHistory(history: AgentHistory): void {
  Object.assign(history, {
    streaks: [],
    replacedStreaks: [],
    recent: [],
    tools: [],
    tallies: undefined,
    warned: undefined,
    poll: undefined,
    sinceWait: undefined,
    sentBack: false,
  });
  if (history.desktop) history.desktop = { ...newDesktop(), view: history.desktop.view };
}
