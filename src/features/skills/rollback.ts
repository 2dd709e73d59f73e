import { rmSync } from "node:fs";
import { archiveOf, inventory, recordedRoots, type Skill } from "../../agents/skills/inventory";
import type { Home } from "../../store/settings/home";
import { checkSnapshot, rounds, unpack, type Round, type Slot } from "./snapshots";
import { digestOf, linkOutOf } from "../../system/disk/tree";
import { UserError } from "../../system/user-error";
import { holdsAnother, slotOf } from "./archive";
import { bySkill, folderOf, mendRecords, runRound, stagingFor, withSkillsLock, type Done } from "./rounds";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

/** Nothing was done, since these skills have changed after the round. The user may insist. */
export interface Changed {
  round: string;
  changed: string[];
}

export interface RollbackOptions {
  id?: string | undefined;
  /** This skill of the round alone. */
  skill?: string | undefined;
  force?: boolean | undefined;
}

/** A snapshot is never unpacked with a link that leads out of the skills folder. */
function whyNotUnpacked({ base, path }: Slot): string | undefined {
  const link = linkOutOf(base, path);
  return link && t("{link} links outside the skills folder", { link });
}

/** Why emptying or replacing these places would touch another skill, or could not be undone. */
function whyLeft(slots: Slot[], all: Skill[]): string | undefined {
  const vacated = slots.filter(({ before, after }) => before !== null && before !== after);
  const isMoved = ({ before }: Slot): boolean => slots.some(({ after }) => after === before);
  return vacated
    .map((slot) => holdsAnother(folderOf(slot), all) ?? (isMoved(slot) ? undefined : whyNotUnpacked(slot)))
    .find(Boolean);
}

/** Keeps all of Hermes' skills as they are now. */
export function snapshot(home: Home): Done {
  return withSkillsLock(home, () => {
    const recorded = recordedRoots(home);
    const skills = inventory(home, []).filter(
      ({ root, state, external }) => recorded.has(root) && state !== "archived" && !external,
    );
    const warnings: string[] = [];
    const slots = skills.map((skill): Slot => {
      const slot = slotOf(home, skill);
      const isAgents = skill.provenance === "agent-created" && !skill.pinned;
      const why = isAgents ? (holdsAnother(skill.folder, skills) ?? whyNotUnpacked(slot)) : undefined;
      if (why) warnings.push(t("{name} is kept, but a rollback will pass it over: {why}.", { name: skill.name, why }));
      return { ...slot, byNameOnly: !isAgents || why !== undefined };
    });
    return { ...runRound(home, "snapshot", slots), warnings };
  });
}

function roundOf(home: Home, id: string | undefined): Round {
  // Running a rollback again after it was killed must finish it, not undo it.
  const round = rounds(home).find((one) =>
    id === undefined ? one.finished || one.reason !== "rollback" : one.id === id,
  );
  if (round) return round;
  throw new UserError(
    id === undefined
      ? t("there is nothing to roll back")
      : t("no snapshot has the id {value}; brake skills history lists them", { value: JSON.stringify(id) }),
  );
}

/** The slots that bring one skill back to how it stood before the round, and whether that would lose a later change. */
function planFor(home: Home, past: Slot[], all: Skill[]): { slots: Slot[]; changed: boolean } {
  const { root = "", skill = "" } = past[0] ?? {};
  const now = all.filter((one) => one.root === root && one.name === skill && one.state !== "archived");
  const slots = past.map((slot): Slot => ({
    ...slot,
    before: digestOf(folderOf(slot)),
    after: slot.before,
    state: now[0]?.state,
    byNameOnly: undefined,
  }));
  // `hermes curator restore` puts a skill back without its category.
  const strays = now.filter(({ folder, external }) => !external && !past.some((slot) => folderOf(slot) === folder));
  const edited = slots.some(
    ({ before }, i) => before !== null && before !== past[i]?.before && before !== past[i]?.after,
  );
  return {
    slots: [...slots, ...strays.map((stray) => ({ ...slotOf(home, stray), after: null }))],
    changed: edited || strays.length > 0,
  };
}

/** A snapshot is a file that anything may have written to, so it gets no say in where we write. */
function checkPlaces(home: Home, round: Round, past: Slot[], all: Skill[]): void {
  for (const { root, base } of past) {
    const known = recordedRoots(home).has(root) || all.some((skill) => skill.root === root);
    if (!known || ![root, archiveOf(home, root).base].includes(base))
      throw new UserError(t("{base} is not a skills folder of this user or project", { base }));
  }
  for (const base of new Set(past.filter(({ before }) => before !== null).map((slot) => slot.base)))
    checkSnapshot(home, round, base);
}

/** Unpacks what no other place of its skill holds now. A refusal leaves nothing behind. */
function unpackAll(
  home: Home,
  round: Round,
  plans: { slots: Slot[] }[],
  sourceOf: (slot: Slot) => Slot | undefined,
): Map<Slot, string> {
  const unpacked = new Map<Slot, string>();
  try {
    for (const { slots } of plans) {
      for (const slot of slots.filter(({ before, after }) => after !== null && before !== after)) {
        const atHand = slots.some(({ before, after }) => before === slot.after && after === null);
        const source = atHand ? undefined : sourceOf(slot);
        if (source) unpacked.set(slot, unpack(home, round, source, stagingFor(slot)));
      }
    }
  } catch (error) {
    for (const slot of plans.flatMap(({ slots }) => slots)) rmSync(stagingFor(slot), { recursive: true, force: true });
    throw error;
  }
  return unpacked;
}

/** Puts the skills of one round back as they were before it, in a round of its own. */
export function rollback(home: Home, projects: string[], { id, skill, force }: RollbackOptions): Done | Changed {
  return withSkillsLock(home, () => {
    const round = roundOf(home, id);
    const all = inventory(home, projects);
    // A skill that the user has taken over since a snapshot is no longer for a bulk change to touch.
    const isUsers = (slot: Slot): boolean =>
      round.reason === "snapshot" &&
      all.some(
        (one) =>
          one.root === slot.root && one.name === slot.skill && (one.provenance !== "agent-created" || one.pinned),
      );
    const past = round.slots.filter((slot) =>
      skill === undefined ? !slot.byNameOnly && !isUsers(slot) : slot.skill === skill,
    );
    if (skill !== undefined && past.length === 0)
      throw new UserError(
        t("the snapshot {id} has no skill named {value}", { id: round.id, value: JSON.stringify(skill) }),
      );
    checkPlaces(home, round, past, all);
    const planned = bySkill(past).map((slots) => planFor(home, slots, all));
    const due = planned.filter(({ slots }) => slots.some(({ before, after }) => before !== after));
    const left: string[] = [];
    const plans = due.filter(({ slots }) => {
      const why = whyLeft(slots, all);
      if (why) left.push(t("{name} was not rolled back: {why}.", { name: slots[0]?.skill ?? "", why }));
      return !why;
    });
    if (plans.length === 0 && left.length > 0) throw new UserError(sentences(...left));
    const changed = plans.flatMap((plan) => (plan.changed ? (plan.slots[0]?.skill ?? []) : []));
    if (changed.length > 0 && !force) return { round: round.id, changed };

    const sourceOf = (slot: Slot): Slot | undefined =>
      past.find(({ base, path }) => base === slot.base && path === slot.path);
    const inPlace = round.reason === "snapshot" ? [] : planned.filter((plan) => !due.includes(plan));
    for (const slot of inPlace.flatMap(({ slots }) => slots.filter(({ after }) => after !== null))) {
      mendRecords(home, slot.root, slot.skill, sourceOf(slot)?.state ?? "active");
    }
    const unpacked = unpackAll(home, round, plans, sourceOf);
    const slots = plans.flatMap((plan) => plan.slots);
    const done = runRound(home, "rollback", slots, { unpacked, stateOf: (slot) => sourceOf(slot)?.state });
    return { ...done, warnings: [...left, ...done.warnings] };
  });
}
