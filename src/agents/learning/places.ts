import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { agentHomes } from "../folders";
import { knownHomes } from "../hermes/homes";

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The folders in which agents would keep skills, for this user and for these projects. */
export function possibleSkillFolders(home: Home, projects: readonly string[]): string[] {
  const { claude, codex, gemini } = agentHomes(home);
  const inProjects = projects.flatMap((project) =>
    [".claude", ".codex", ".gemini", ".hermes", ".agents", ".github"].map((name) => join(project, name)),
  );
  const owners = [
    ...knownHomes(home),
    claude,
    codex,
    gemini,
    join(home.user, ".agents"),
    join(home.user, ".copilot"),
    ...inProjects,
  ];
  return owners.map((owner) => join(owner, "skills"));
}

export function skillFolders(home: Home, projects: readonly string[] = []): string[] {
  return possibleSkillFolders(home, projects).filter((folder) => existsSync(folder));
}

/** The files and folders that exist in which agents keep this user's memories and standing instructions. */
export function memoryPlaces(home: Home): string[] {
  const { claude, codex, gemini } = agentHomes(home);
  return [
    ...knownHomes(home).map((folder) => join(folder, "memories")),
    ...subfolders(join(claude, "projects")).map((project) => join(project, "memory")),
    ...[join(claude, "CLAUDE.md"), join(claude, "rules"), join(codex, "AGENTS.md"), join(gemini, "GEMINI.md")],
  ].filter((place) => existsSync(place));
}
