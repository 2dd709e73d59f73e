import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { appendToLedger, keepContents } from "../../agents/hermes/ledger";
import { Records } from "../../agents/hermes/provenance";
import { timestamp, updateUsage, withUsageLock } from "../../agents/hermes/usage";
import { isHermesRoot } from "../../agents/skills/inventory";
import { newId } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { withOsLock } from "../../system/os-lock";
import { beginRound, finishRound, type Round, type Slot } from "./snapshots";
import { inside, moveTree } from "../../system/tree";

// Every change to skills is a round: a snapshot, then whole folders moved into place, then Hermes' records. Killed at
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

/** Beside the base and so on its file system, but not in it, where Hermes would load from. */
export function stagingFor({ base }: Slot): string {
  return join(dirname(base), ".agent-brake-staging");
}

/** Brings Hermes' records in line with where a skill now is. The caller holds Hermes' lock. */
function noteState(root: string, skill: string, state: string): string[] {
  new Records(root).setSuppressed(skill, state === "archived");
  const warning = updateUsage(root, skill, (record) =>
    record.state === state ? {} : { state, archived_at: state === "archived" ? timestamp() : null },
  );
  return warning ? [warning] : [];
}

/** The skill is where it should be already, but a command that was killed may not have told Hermes so. */
export function mendRecords(home: Home, root: string, skill: string, state: string): string[] {
  return isHermesRoot(home, root) ? withUsageLock(root, () => noteState(root, skill, state)) : [];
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
  if (!isHermesRoot(home, root)) {
    move(slots, unpacked);
    return [];
  }
  return withUsageLock(root, () => {
    const contents = (): ReturnType<typeof keepContents> => slots.flatMap((slot) => keepContents(root, folderOf(slot)));
    const before = contents();
    move(slots, unpacked);
    const active = slots.some(({ archived, after }) => !archived && after !== null);
    const warnings = noteState(root, skill, active ? (state === "stale" ? state : "active") : "archived");
    appendToLedger(root, { actor: "user", action: active ? "restore" : "archive", skill, before, after: contents() });
    return warnings;
  });
}

export function bySkill(slots: Slot[]): Slot[][] {
  const groups = new Map<string, Slot[]>();
  for (const slot of slots)
    groups.set(`${slot.root}\0${slot.skill}`, [...(groups.get(`${slot.root}\0${slot.skill}`) ?? []), slot]);
  return [...groups.values()];
}

interface Sources {
  /** What a slot is to hold, where no other slot of its skill holds that now. */
  unpacked?: Map<Slot, string>;
  /** The state that Hermes' record is to go back to. */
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
