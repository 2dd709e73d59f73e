import { markOf, splitMarks } from "../classify/marks";
import type { Step } from "../classify/step";
import { fingerprint } from "../../text/fingerprint";
import type { Tally } from "./tallies";

/** Who has started subagents in a session. The main agent is at level 0, and its own subagents are at level 1. */
export interface SubagentTree {
  /** By the mark of a subagent's id. `starts` is set once it has started another. */
  members: { id: string; level: number; starts?: true }[];
  /** For each level, how many subagents were started there and have not been matched with an id. */
  unmatched: number[];
  /** The latest calls that started subagents, with the level of those. */
  starts: { call: string; at: number; level: number; count: number }[];
}

/** The recent starts by subagents. `deep` counts those below level 2, and `level` is that of the latest. */
export interface Growth extends Tally {
  deep: number;
  level: number;
}

export const SUBAGENT_TREE = "subagent-tree";
const KEPT = 256;
/** Older starts are not growth: over a night, healthy work can start any number, one after another. */
const GROWTH_MS = 30 * 60_000;

export function newTree(): SubagentTree {
  return { members: [], unmatched: [], starts: [] };
}

export function hasStartedOthers(tree: SubagentTree | undefined, subagent: string): boolean {
  const id = markOf(subagent);
  return tree?.members.some((member) => member.id === id && member.starts) ?? false;
}

/**
 * Few agents say whose child a subagent is. Its id may have been in the reply to the call that started it. Otherwise it
 * takes the highest place that is still free, so that a tree is seldom taken for deeper than it is.
 */
function levelOf(tree: SubagentTree, subagent: string): number {
  const id = markOf(subagent);
  const known = tree.members.findLast((member) => member.id === id);
  if (known?.starts) return known.level;
  // If we never saw the main agent start one, it has some other way, and the free places tell nothing.
  const free = tree.unmatched[1] === undefined ? -1 : tree.unmatched.findIndex((count) => count > 0);
  const level = known?.level ?? Math.max(1, free);
  if (tree.unmatched[level]) tree.unmatched[level]--;
  tree.members = [...tree.members, { id, level, starts: true as const }].slice(-KEPT);
  return level;
}

/** Notes a call that starts subagents, before it runs or after. Returns the growth if the caller is a subagent. */
export function noteDelegation(tree: SubagentTree, step: Step): Growth | undefined {
  const { delegation, subagent, at, action } = step;
  if (!delegation) return undefined;
  const level = subagent === undefined ? 1 : levelOf(tree, subagent) + 1;
  const named = splitMarks(delegation.ids).filter((id) => !tree.members.some((member) => member.id === id));
  tree.members = [...tree.members, ...named.map((id) => ({ id, level }))].slice(-KEPT);

  // A call that was counted before it ran is not counted again with its result.
  const call = fingerprint(`${subagent ?? ""} ${step.callHash}`).slice(0, 8);
  const announced = step.effect === "none" ? undefined : tree.starts.find((start) => start.call === call);
  if (announced) {
    announced.call = "";
    return undefined;
  }
  const { count } = delegation;
  tree.starts = [...tree.starts, { call: step.effect === "none" ? call : "", at, level, count }].slice(-KEPT);
  if (level === 1 || tree.unmatched[1] !== undefined) {
    tree.unmatched = Array.from(
      { length: Math.max(level + 1, tree.unmatched.length) },
      (_, i) => tree.unmatched[i] ?? 0,
    );
    tree.unmatched[level] = (tree.unmatched[level] ?? 0) + count;
  }
  if (level === 1) return undefined;

  const recent = tree.starts.filter((start) => start.level > 1 && at - start.at < GROWTH_MS);
  const below = (top: number): number => recent.reduce((sum, start) => sum + (start.level > top ? start.count : 0), 0);
  return { key: SUBAGENT_TREE, action, error: "", count: below(1), since: recent[0]?.at ?? at, deep: below(2), level };
}

/** After a stop or a prompt, growth is counted afresh. A call that is still running must not be counted again. */
export function forgetGrowth(tree: SubagentTree | undefined): void {
  for (const start of tree?.starts ?? []) start.count = 0;
}
