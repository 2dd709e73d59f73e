import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { recordedRoots } from "../../agents/skills/inventory";
import { newId } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { withOsLock } from "../../system/disk/os-lock";
import { beginRound, finishRound, type Round, type Slot } from "./snapshots";
import { inside, moveTree } from "../../system/disk/tree";
import { groupBy } from "../../text/group-by";

// Every change to skills is a round: a snapshot, then whole folders moved into place, then the agent's records. Killed at
// any step, it leaves each skill whole, in its folder or in the snapshot.

export interface Done {
  /** The round's id, to roll it back by. Null when there was nothing to do. */
  snapshot: string | null;
  skills: { name: string; folder: string }[];
  warnings: string[];
}

export const NOTHING_DONE: Done = { snapshot: null, skills: [], warnings: [] };

/** One command of ours at a time changes skills. */
export function withSkillsLock<T>(home: Home, work: () => T): T {
  return withOsLock(join(home.state, "locks", "skills"), work);
}

export function folderOf({ base, path }: Slot): string {
  return inside(base, path);
}

/** Beside the base and so on its file system, but not in it, where its agent would load from. */
export function stagingFor({ base }: Slot): string {
  return join(dirname(base), ".agent-brake-staging");
}

/** The skill is where it should be already, but a command that was killed may not have told its agent so. */
export function mendRecords(home: Home, root: string, skill: string, state: string): string[] {
  return recordedRoots(home).get(root)?.records.noteState(root, skill, state) ?? [];
}

function move(slots: Slot[], unpacked: Map<Slot, string>): void {
  const vacating = slots.filter(({ before, after }) => before !== null && before !== after);
  const filling = slots.filter(({ before, after }) => after !== null && before !== after);
  const sources = new Map(
    filling.map((slot) => [
      slot,
      unpacked.has(slot) ? undefined : vacating.find(({ before }) => before === slot.after),
    ]),
  );
  for (const slot of vacating.filter((one) => ![...sources.values()].includes(one))) {
    moveTree(folderOf(slot), join(stagingFor(slot), newId()));
  }
  for (const [slot, source] of sources)
    moveTree(source ? folderOf(source) : (unpacked.get(slot) ?? ""), folderOf(slot));
}

function changeSkill(home: Home, slots: Slot[], unpacked: Map<Slot, string>, state: string | undefined): string[] {
  const { root = "", skill = "" } = slots[0] ?? {};
  const records = recordedRoots(home).get(root)?.records;
  if (!records) {
    move(slots, unpacked);
    return [];
  }
  const active = slots.some(({ archived, after }) => !archived && after !== null);
  const newState = active ? (state === "stale" ? state : "active") : "archived";
  return records.noteMove(root, skill, newState, slots.map(folderOf), () => move(slots, unpacked));
}

export function bySkill(slots: Slot[]): Slot[][] {
  return [...groupBy(slots, ({ root, skill }) => `${root}\0${skill}`).values()];
}

interface Sources {
  /** What a slot is to hold, where no other slot of its skill holds that now. */
  unpacked?: Map<Slot, string>;
  /** The state that the agent's record is to go back to. */
  stateOf?: (slot: Slot) => string | undefined;
}

export function runRound(
  home: Home,
  reason: Round["reason"],
  slots: Slot[],
  { unpacked = new Map(), stateOf }: Sources = {},
): Done {
  if (slots.length === 0) return NOTHING_DONE;
  const round = beginRound(home, reason, slots);
  const changing = bySkill(slots).filter((group) => group.some(({ before, after }) => before !== after));
  const warnings = changing.flatMap((group) =>
    changeSkill(home, group, unpacked, group.map((slot) => stateOf?.(slot)).find(Boolean)),
  );
  finishRound(home, round);
  for (const staging of new Set(slots.map(stagingFor))) rmSync(staging, { recursive: true, force: true });
  const skills = slots
    .filter(({ after }) => after !== null)
    .map((slot) => ({ name: slot.skill, folder: folderOf(slot) }));
  return { snapshot: round.id, skills, warnings };
}
