import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { isWithin } from "../../system/files";
import { AGENTS, setups } from "..";
import type { Agent } from "../agent";

/** The Agent Skills specification's own place, in a home or a project. */
const SHARED_SKILLS = ".agents/skills";

/** Where the popular self-improvement skills have any agent write down its errors and lessons. */
export const LEARNINGS = ".learnings";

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

/** The files and folders that exist in which agents keep notes for these projects. */
export function projectNotes(projects: readonly string[]): string[] {
  const named = AGENTS.flatMap(({ learns }) => learns?.contextFiles ?? []).filter((name) => !name.startsWith("*"));
  const names = [...new Set([...named, "MEMORY.md", LEARNINGS])];
  return projects.flatMap((project) => names.map((name) => join(project, name))).filter((place) => existsSync(place));
}

/** Whether a session of this agent that works in `cwd` reads a file of notes, or may load it as a skill. */
export function isLoadedBy({ learns }: Agent, file: string, cwd: string | undefined, home: Home): boolean {
  if (!learns || learns.passesOver?.(file, cwd, home)) return false;
  const inHome = [...(learns.memories?.(home) ?? []), ...learns.skills(home), join(home.user, SHARED_SKILLS)];
  const names = [...learns.contextFiles, "AGENTS.md", "MEMORY.md", LEARNINGS, ...learns.projectSkills, SHARED_SKILLS];
  const inProject = cwd === undefined ? [] : names.map((name) => join(cwd, name));
  return [...inHome, ...inProject].some((place) => isWithin(place, file));
}

/** Where agents would keep this user's own subagents and commands. */
export function promptFolders(home: Home): string[] {
  return AGENTS.flatMap(({ folder, learns }) =>
    folder ? (learns?.promptFolders?.map((name) => join(folder.path(home), name)) ?? []) : [],
  );
}
