import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isWithin, messageOf, readValidText, readText, replaceFile, unlessMissing } from "../../system/files";
import { asObject, parseJson, type JsonObject } from "../../system/json";
import { withLock } from "../../system/disk/lock";
import { FORMAT } from "../version";
import type { Home } from "./home";
import { withProjectConfig } from "./project-config";

// A project's own settings and rules, and which of them the user has accepted.

const FOLDER = ".agent-brake";
export const PROJECT_FILES = { config: join(FOLDER, "config.json"), blacklist: join(FOLDER, "blacklist.yaml") };

export interface Project {
  folder: string;
  /** The text of each file that it has. Line ends are left out of it, since a checkout may change them. */
  texts: { config?: string | undefined; blacklist?: string | undefined };
  /** The user has accepted the files exactly as they are now. */
  trusted: boolean;
  /** Why its files cannot be read. */
  problem?: string;
}

export type ProjectHome = Home & { project?: Project };

export function trustFile(home: Home): string {
  return join(home.root, "trusted-projects.json");
}

/** The accepted texts of each project folder. They are stored whole rather than hashed, so no other text can match. */
function acceptedTexts(home: Home): JsonObject {
  return asObject(asObject(parseJson(readText(trustFile(home))))?.projects) ?? {};
}

function real(path: string): string {
  return unlessMissing(() => realpathSync.native(path)) ?? path;
}

/** `project` is a real path, as in a limit. */
export function isInProject(project: string, path: string): boolean {
  return isWithin(project, path) || isWithin(project, real(path));
}

function readProject(home: Home, folder: string): Project {
  const read = (file: string): string | undefined => readValidText(join(folder, file))?.replaceAll("\r\n", "\n");
  try {
    const texts = { config: read(PROJECT_FILES.config), blacklist: read(PROJECT_FILES.blacklist) };
    const accepted = asObject(acceptedTexts(home)[real(folder)]);
    return { folder, texts, trusted: JSON.stringify(accepted) === JSON.stringify(texts) };
  } catch (error) {
    return { folder, texts: {}, trusted: false, problem: messageOf(error) };
  }
}

/** Whether this folder's `.agent-brake` is the user's own settings folder, which must not be taken for a project's. */
export function isUsersOwn(home: Home, folder: string): boolean {
  return [home.root, join(home.user, FOLDER)].map(real).includes(real(join(folder, FOLDER)));
}

/** The nearest folder at or above a path that has settings or rules of its own. */
export function projectOf(home: Home, path: string): Project | undefined {
  for (let folder = resolve(path); ; folder = dirname(folder)) {
    const hasFiles = Object.values(PROJECT_FILES).some((file) => existsSync(join(folder, file)));
    if (hasFiles && !isUsersOwn(home, folder)) return readProject(home, folder);
    if (folder === dirname(folder)) return undefined;
  }
}

/** Accepts these texts for a folder. With none, it takes the acceptance back. */
export function setTrust(home: Home, folder: string, texts: Project["texts"] | undefined): void {
  withLock(join(home.state, "locks", "trust"), () => {
    const projects = { ...acceptedTexts(home), [real(folder)]: texts };
    replaceFile(trustFile(home), `${JSON.stringify({ v: FORMAT, projects }, null, 2)}\n`);
  });
}

/** The settings for work in a folder: the user's, with those of its project if they have accepted them. */
export function inProject(home: Home, cwd: string | undefined): ProjectHome {
  const project = cwd === undefined ? undefined : projectOf(home, cwd);
  if (!project) return home;
  const { config } = withProjectConfig(
    home.config,
    (project.trusted && project.texts.config) || "",
    real(project.folder),
  );
  return { ...home, config, project };
}
