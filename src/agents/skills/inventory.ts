import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { fingerprint } from "../../text/fingerprint";
import type { Host } from "../../learning/subject";
import type { Home } from "../../store/settings/home";
import { asString } from "../../system/json";
import { lastChanges, type Change } from "../hermes/ledger";
import { knownHomes } from "../hermes/homes";
import { Records, type Provenance } from "../hermes/provenance";
import { hermesExternalSkills } from "../learning/config";
import { hostOf } from "../learning/files";
import { possibleSkillFolders } from "../learning/places";
import { skillsUnder } from "./find";
import { nameOf } from "./name";

export interface Skill {
  /** As it declares it, or else its folder's. */
  name: string;
  folder: string;
  /** The skills folder that it belongs to, also while it is archived. */
  root: string;
  agent: Host;
  provenance: Provenance;
  /** For a bundled skill: whether it differs from what was shipped. */
  modified?: boolean | undefined;
  state: string;
  pinned: boolean;
  /** It lives elsewhere, behind a link or in a folder that Hermes only reads, so we never move it. */
  external: boolean;
  lastUsedAt?: number | undefined;
  lastChange?: Change | undefined;
}

export function isHermesRoot(home: Home, root: string): boolean {
  return knownHomes(home).some((hermes) => join(hermes, "skills") === root);
}

/** Hermes has an archive of its own. The other agents would load from one there, so theirs is in our folder. */
export function archiveOf(home: Home, root: string): { base: string; path: string } {
  return isHermesRoot(home, root)
    ? { base: root, path: ".archive" }
    : { base: join(home.root, "archive"), path: fingerprint(root) };
}

function isLinked(base: string, folder: string): boolean {
  return realpathSync.native(folder) !== join(realpathSync.native(base), relative(base, folder));
}

function skillsOf(home: Home, root: string, readOnly: boolean): Skill[] {
  const records = isHermesRoot(home, root) ? new Records(root) : undefined;
  const changes = records && lastChanges(root);
  const { base, path } = archiveOf(home, root);
  const agent = records || readOnly ? "hermes" : hostOf(root, home);
  const describe = (folder: string, archived: boolean): Skill => {
    const name = nameOf(folder);
    const usage = records?.usageOf(name) ?? {};
    const external = readOnly || isLinked(archived ? base : root, folder);
    const shipped = agent === "codex" && relative(root, folder).startsWith(`.system${sep}`);
    const provenance = external
      ? "user"
      : (records?.provenanceOf(name, relative(root, folder)) ?? (shipped ? "bundled" : "user"));
    return {
      ...{ name, folder, root, agent, provenance, external },
      modified: provenance === "bundled" ? records?.isModified(name, folder) : undefined,
      state: archived ? "archived" : usage.state === "stale" ? "stale" : "active",
      pinned: Boolean(usage.pinned),
      lastUsedAt: Date.parse(asString(usage.last_used_at) ?? "") || undefined,
      lastChange: changes?.get(name) ?? changes?.get(basename(folder)),
    };
  };
  const active = skillsUnder(root).map((folder) => describe(folder, false));
  const uses = new Map<string, number>();
  for (const { name } of active) uses.set(name, (uses.get(name) ?? 0) + 1);
  // Hermes' record goes by name, so of two skills with one name it proves neither to be an agent's.
  for (const skill of active)
    if (skill.provenance === "agent-created" && uses.get(skill.name) !== 1) skill.provenance = "user";
  const archived = skillsUnder(join(base, path)).filter((folder) => dirname(folder) === join(base, path));
  return [...active, ...archived.map((folder) => describe(folder, true))];
}

/** Every agent's skills, for this user and these projects. Where provenance is unknown, a skill is the user's. */
export function inventory(home: Home, projects: readonly string[]): Skill[] {
  // An emptied folder may be gone while its skills are in the archive.
  const own = new Set(possibleSkillFolders(home, projects));
  const external = hermesExternalSkills(home).filter((root) => !own.has(root));
  return [
    ...[...own].flatMap((root) => skillsOf(home, root, false)),
    ...external.flatMap((root) => skillsOf(home, root, true)),
  ];
}
