import { basename, dirname, join, relative, resolve } from "node:path";
import { archiveOf, inventory, type Skill } from "../../agents/skills/inventory";
import type { Home } from "../../store/settings/home";
import { rounds, type Slot } from "./snapshots";
import { digestOf, exists, inside } from "../../system/disk/tree";
import { UserError } from "../../system/user-error";
import { mendRecords, NOTHING_DONE, runRound, withSkillsLock, type Done } from "./rounds";
import { stateText } from "./wording";
import { t } from "../../text/l10n";
import { withCommas } from "../../text/punctuation";

/** Hermes adds the time to an archived folder's name when that is taken. */
const CLASH_SUFFIX = /-\d{14}$/;

/** Why this skill is never moved, not even by name. */
export function whyFixed(skill: Skill, all: Skill[]): string | undefined {
  if (skill.external) return t("it lives outside the skills folder, behind a link or in an external folder");
  if (skill.provenance === "hub") return t("it is from the hub; remove it with hermes skills uninstall");
  if (skill.pinned) return t("it is pinned; unpin it with hermes curator unpin");
  return holdsAnother(skill.folder, all);
}

/** Worked out once for each inventory, since a snapshot or a tidy asks about every skill in it. */
const nestings = new WeakMap<readonly Skill[], Map<string, Skill>>();

/** For each folder that has skills under it, the first of them. */
function nestingOf(all: readonly Skill[]): Map<string, Skill> {
  const nesting = new Map<string, Skill>();
  for (const skill of all) {
    for (let outer = dirname(skill.folder); !nesting.has(outer); outer = dirname(outer)) nesting.set(outer, skill);
  }
  return nesting;
}

export function holdsAnother(outer: string, all: readonly Skill[]): string | undefined {
  if (!nestings.has(all)) nestings.set(all, nestingOf(all));
  const nested = nestings.get(all)?.get(outer);
  return nested && t("its folder holds another skill, {name}", { name: nested.name });
}

/** Where a skill stands now, to be left as it is unless `after` is changed. */
export function slotOf(home: Home, skill: Skill): Slot {
  const archived = skill.state === "archived";
  const base = archived ? archiveOf(home, skill.root).base : skill.root;
  const digest = digestOf(skill.folder);
  return {
    skill: skill.name,
    root: skill.root,
    base,
    path: relative(base, skill.folder),
    archived,
    before: digest,
    after: digest,
    state: skill.state,
  };
}

function moveSlots(from: Slot, base: string, path: string): Slot[] {
  inside(base, path);
  return [
    { ...from, after: null },
    { ...from, base, path, archived: !from.archived, before: null },
  ];
}

/** `taken` holds the places that the same round will fill. */
export function archiveSlots(home: Home, skill: Skill, taken = new Set<string>()): Slot[] {
  const { base, path } = archiveOf(home, skill.root);
  const plain = join(path, basename(skill.folder));
  let place = plain;
  for (let at = Date.now(); exists(join(base, place)) || taken.has(join(base, place)); at += 1000) {
    place = `${plain}-${new Date(at).toISOString().replace(/\D/g, "").slice(0, 14)}`;
  }
  taken.add(join(base, place));
  return moveSlots(slotOf(home, skill), base, place);
}

/** A skill goes by its name, its folder's, its path within the skills folder, or its full path. */
function named(all: Skill[], name: string): Skill[] {
  const exact = all.filter(({ folder }) => folder === resolve("/", name));
  if (exact.length > 0) return exact;
  return all.filter((skill) => [skill.name, basename(skill.folder), relative(skill.root, skill.folder)].includes(name));
}

function onlyOne(matches: Skill[], name: string): Skill | undefined {
  if (matches.length < 2) return matches[0];
  const paths = withCommas(matches.map(({ folder }) => folder));
  throw new UserError(t("{name} could be any of these, so give its path: {paths}", { name, paths }));
}

function alreadyThere(home: Home, skill: Skill | undefined, name: string): Done {
  if (!skill)
    throw new UserError(t("no skill is named {value}; brake skills list shows them", { value: JSON.stringify(name) }));
  const { root, state } = skill;
  const already = t("{name} is {state} already.", { name: skill.name, state: stateText(state) });
  return {
    ...NOTHING_DONE,
    warnings: [already, ...mendRecords(home, root, skill.name, state)],
  };
}

export function archive(home: Home, projects: string[], name: string): Done {
  return withSkillsLock(home, () => {
    const all = inventory(home, projects);
    const matches = named(all, name);
    const skill = onlyOne(
      matches.filter(({ state }) => state !== "archived"),
      name,
    );
    if (!skill) return alreadyThere(home, matches[0], name);
    const why = whyFixed(skill, all);
    if (why) throw new UserError(t("{name} was not archived: {why}", { name: skill.name, why }));
    return runRound(home, "archive", archiveSlots(home, skill));
  });
}

/** Where we took it from. Hermes itself forgets the category, so what it archived goes back to the top. */
function formerPath(home: Home, from: Slot): string {
  const isFrom = ({ base, path, after }: Slot): boolean => base === from.base && path === from.path && after !== null;
  const round = rounds(home).find(({ reason, slots }) => reason !== "snapshot" && slots.some(isFrom));
  const former = round?.slots.find(
    ({ skill, root, archived }) => skill === from.skill && root === from.root && !archived,
  );
  return former?.path ?? basename(from.path).replace(CLASH_SUFFIX, "");
}

export function restore(home: Home, projects: string[], name: string): Done {
  return withSkillsLock(home, () => {
    const all = inventory(home, projects);
    const matches = named(all, name);
    // Of several archived copies in one archive, the latest has the highest suffix, and so comes last.
    const latest = new Map(matches.filter(({ state }) => state === "archived").map((skill) => [skill.root, skill]));
    const skill = onlyOne([...latest.values()], name);
    if (!skill) return alreadyThere(home, matches[0], name);
    const from = slotOf(home, skill);
    const path = formerPath(home, from);
    const twin = all.find(
      (other) => other.root === skill.root && other.name === skill.name && other.state !== "archived",
    );
    const inTheWay = twin?.folder ?? (exists(join(skill.root, path)) ? join(skill.root, path) : undefined);
    if (inTheWay)
      throw new UserError(t("{name} was not restored: {inTheWay} is in its way", { name: skill.name, inTheWay }));
    if (skill.external)
      throw new UserError(t("{name} was not restored: {folder} is a link", { name: skill.name, folder: skill.folder }));
    return runRound(home, "restore", moveSlots(from, skill.root, path));
  });
}
