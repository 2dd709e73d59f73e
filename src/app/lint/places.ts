import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { hermesExternalSkills } from "../../agents/learning-config";
import { memoryPlaces, skillFolders } from "../../agents/learning-places";
import { declaredName } from "../../learning/frontmatter";
import { SIZE_LIMIT } from "../../learning/lint";
import { Page } from "../../learning/text/page";
import { blacklistFile } from "../../store/blacklist-file";
import { decode } from "../../store/decode";
import type { Home } from "../../store/home";
import { instructionsFile } from "../../store/instructions";
import { walk } from "./walk";

function allSkillFolders(home: Home, projects: readonly string[]): string[] {
  return [...skillFolders(home, projects), ...hermesExternalSkills(home).filter((folder) => existsSync(folder))];
}

/** All that there is to check for this user, outside any project. */
export function homePlaces(home: Home): string[] {
  const ours = [instructionsFile(home), blacklistFile(home)].filter((file) => existsSync(file));
  return [...allSkillFolders(home, []), ...memoryPlaces(home), ...ours];
}

function nameIn(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > SIZE_LIMIT) return undefined;
    return declaredName(new Page(decode(readFileSync(file)).slice(0, 4000), { kind: "skill", host: "other" }));
  } catch {
    return undefined;
  }
}

/** The names of the installed skills: each one's folder, and the name that it declares. */
export function installedSkills(home: Home, projects: readonly string[]): string[] {
  const files = [...walk(allSkillFolders(home, projects))]
    .map(({ file }) => file)
    .filter((file) => basename(file) === "SKILL.md");
  return [...new Set(files.flatMap((file) => [basename(dirname(file)), nameIn(file) ?? []].flat()))].sort();
}
