import { realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fingerprint } from "../../text/fingerprint";
import type { Home } from "../../store/settings/home";
import { findAgent, setups } from "..";
import { hostOf } from "../learning/files";
import { possibleSkillFolders } from "../learning/places";
import type { SkillRecord, SkillRecords } from "./contracts";
import { logLastingFault } from "../../store/presence/faults";
import { skillsUnder } from "./find";
import { nameOf } from "./name";

export interface Skill extends SkillRecord {
  /** As it declares it, or else its folder's. */
  name: string;
  folder: string;
  /** The skills folder that it belongs to, also while it is archived. */
  root: string;
  /** The id of the agent whose folder that is, or `other`. */
  agent: string;
  /** It lives elsewhere, behind a link or in a folder that its agent only reads, so we never move it. */
  external: boolean;
}

/** The skills folders in which an agent keeps records of its own. */
export function recordedRoots(home: Home): Map<string, { agent: string; records: SkillRecords }> {
  return new Map(
    [...setups("skillRecords")].flatMap(([agent, records]) =>
      (findAgent(agent)?.learns?.skills(home) ?? []).map((root) => [root, { agent, records }] as const),
    ),
  );
}

/** An agent with records has an archive of its own. The others would load from one there, so theirs is in our folder. */
export function archiveOf(home: Home, root: string): { base: string; path: string } {
  return recordedRoots(home).has(root)
    ? { base: root, path: ".archive" }
    : { base: join(home.root, "archive"), path: fingerprint(root) };
}

function isLinked(base: string, folder: string): boolean {
  return realpathSync.native(folder) !== join(realpathSync.native(base), relative(base, folder));
}

/** `reader` is the agent that is set to load from a folder that is not its own. */
function skillsOf(home: Home, root: string, reader?: string): Skill[] {
  const keeper = recordedRoots(home).get(root);
  const recordOf = keeper?.records.open(root);
  const { base, path } = archiveOf(home, root);
  const agent = keeper?.agent ?? reader ?? hostOf(root, home)?.id ?? "other";
  const bundled = findAgent(agent)?.learns?.bundledSkills;
  const describe = (folder: string, archived: boolean): Skill => {
    const name = nameOf(folder);
    const external = reader !== undefined || isLinked(archived ? base : root, folder);
    const shipped = !external && bundled && relative(root, folder).startsWith(bundled + sep);
    const unrecorded: SkillRecord = { provenance: shipped ? "bundled" : "user", state: "active", pinned: false };
    const record = recordOf?.(name, folder, external) ?? unrecorded;
    return { name, folder, root, agent, external, ...record, state: archived ? "archived" : record.state };
  };
  const report = (problem: string): void => logLastingFault(home.root, `skills were not checked: ${problem}`);
  const active = skillsUnder(root, report).map((folder) => describe(folder, false));
  const uses = new Map<string, number>();
  for (const { name } of active) uses.set(name, (uses.get(name) ?? 0) + 1);
  // A record goes by name, so of two skills with one name it proves neither to be an agent's.
  for (const skill of active)
    if (skill.provenance === "agent-created" && uses.get(skill.name) !== 1) skill.provenance = "user";
  const archived = skillsUnder(join(base, path)).filter((folder) => dirname(folder) === join(base, path));
  return [...active, ...archived.map((folder) => describe(folder, true))];
}

/** Every agent's skills, for this user and these projects. Where provenance is unknown, a skill is the user's. */
export function inventory(home: Home, projects: readonly string[]): Skill[] {
  // An emptied folder may be gone while its skills are in the archive.
  const own = new Set(possibleSkillFolders(home, projects));
  const external = [...setups("skillRecords")].flatMap(([agent, records]) =>
    records.external(home).flatMap((root) => (own.has(root) ? [] : skillsOf(home, root, agent))),
  );
  return [...[...own].flatMap((root) => skillsOf(home, root)), ...external];
}
