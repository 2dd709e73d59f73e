import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { AGENTS, setups } from "..";

/** The Agent Skills specification's own place, in a home or a project. */
const SHARED_SKILLS = ".agents/skills";

/** The folders in which agents would keep skills, for this user and for these projects. */
export function possibleSkillFolders(home: Home, projects: readonly string[]): string[] {
  const inProject = [...AGENTS.flatMap(({ learns }) => learns?.projectSkills ?? []), SHARED_SKILLS];
  return [
    ...AGENTS.flatMap(({ learns }) => learns?.skills(home) ?? []),
    join(home.user, SHARED_SKILLS),
    ...projects.flatMap((project) => inProject.map((folder) => join(project, folder))),
  ];
}

export function skillFolders(home: Home, projects: readonly string[] = []): string[] {
  return possibleSkillFolders(home, projects).filter((folder) => existsSync(folder));
}

/** The further folders from which agents are set to load skills. */
export function externalSkillFolders(home: Home): string[] {
  return [...setups("skillRecords").values()].flatMap((records) => records.external(home));
}

export function possibleMemoryPlaces(home: Home): string[] {
  return AGENTS.flatMap(({ learns }) => learns?.memories?.(home) ?? []);
}

/** The files and folders that exist in which agents keep this user's memories and standing instructions. */
export function memoryPlaces(home: Home): string[] {
  return possibleMemoryPlaces(home).filter((place) => existsSync(place));
}
