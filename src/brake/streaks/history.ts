import type { Page } from "../classify/outcome/web-page";
import type { Step } from "../classify/step";
import { newDesktop, type Desktop } from "../computer-use/desktop";
import type { ToolCounts } from "../hints/advisory";
import type { Policy } from "../policy";
import { newCounters, type Counters } from "./counters";
import type { Learned } from "./learned";
import type { Poll } from "./polls";
import type { Seen } from "./recent";
import type { Streak } from "./streak";
import type { Tallies } from "./tallies";
import type { Waits } from "./waits";

/** What the engine remembers of one agent or subagent in one session. Plain JSON, bounded in size. */
export interface AgentHistory extends Counters, ToolCounts {
  /** The hashes of the calls since the agent last waited. It is unset once a call changes something. */
  sinceWait?: string[] | undefined;
  /** The streak that the previous call added to. */
  justFailed?: string | undefined;
  /** This turn has been sent back already. */
  sentBack?: boolean;
  hintedBatch?: string | undefined;
  streaks: Streak[];
  /**
   * Streaks whose call now fails with another error. They are kept so that a count goes on if the old error returns.
   */
  replacedStreaks: Streak[];
  recent: Seen[];
  poll?: Poll | undefined;
  tallies?: Tallies | undefined;
  learned?: Learned | undefined;
  waits?: Waits | undefined;
  /** The marks of the files that it has edited lately, and how many times it has turned to a new one. */
  editedFiles?: { marks: string; count: number } | undefined;
  /** It has edited code for signing in. */
  editedSignIn?: true | undefined;
  /** When each rule last warned. */
  warned?: Record<string, { at: number; batch?: string | undefined }> | undefined;
  /** The actions that we refused. Some agents report them later, and they must not be counted twice. */
  refusedByUs?: string[] | undefined;
  /** Where the agent's browser is. */
  page?: Page | undefined;
  desktop?: Desktop | undefined;
  /** The stops for which the user chose Continue. Their limits stay raised until one of these actions succeeds. */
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

/** A subagent's progress is its parent's, so the parent's checks on it start to count afresh. */
export function shareProgress(parent: AgentHistory): void {
  for (const seen of parent.recent) if (seen.looks) seen.count = 0;
  parent.poll = undefined;
  if (parent.tallies) parent.tallies.waiting = parent.tallies["sent-back"] = undefined;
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

/** Ends every streak and red flag, after a prompt or a pause. Limits that Continue has raised stay raised. */
export function clearHistory(history: AgentHistory): void {
  Object.assign(history, {
    streaks: [],
    replacedStreaks: [],
    recent: [],
    tools: [],
    tallies: undefined,
    warned: undefined,
    poll: undefined,
    learned: undefined,
    waits: undefined,
    editedFiles: undefined,
    sinceWait: undefined,
    sentBack: false,
  });
  if (history.desktop) history.desktop = { ...newDesktop(), view: history.desktop.view };
}
