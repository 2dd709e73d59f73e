import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { externalSkillFolders, memoryPlaces, promptFolders, skillFolders } from "../../agents/learning/places";
import { nameOf } from "../../agents/skills/name";
import { blacklistFile } from "../../store/settings/blacklist-file";
import type { Home } from "../../store/settings/home";
import { instructionsFile } from "../../store/settings/instructions-file";
import { walk } from "../../system/disk/walk";

function allSkillFolders(home: Home, projects: readonly string[]): string[] {
  return [...skillFolders(home, projects), ...externalSkillFolders(home).filter((folder) => existsSync(folder))];
}

/** All that there is to check for this user, outside any project. */
export function homePlaces(home: Home): string[] {
  const others = [...promptFolders(home), instructionsFile(home), blacklistFile(home)].filter((file) =>
    existsSync(file),
  );
  return [...allSkillFolders(home, []), ...memoryPlaces(home), ...others];
}

/** The names of the installed skills: each one's folder, and the name that it declares. */
export function installedSkills(home: Home, projects: readonly string[]): string[] {
  const folders = [...walk(allSkillFolders(home, projects))]
    .filter(({ file }) => basename(file) === "SKILL.md")
    .map(({ file }) => dirname(file));
  return [...new Set(folders.flatMap((folder) => [basename(folder), nameOf(folder)]))].sort();
}
