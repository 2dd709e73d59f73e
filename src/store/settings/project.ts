import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { limitName, withChangeTimes, type Limit } from "../../brake/budget/limits";
import { isWithin, messageOf, readValidText, realPath } from "../../system/files";
import { asArray, asObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { readDecisions, type Decisions, type ProjectTexts } from "./acceptance";
import type { Config } from "./config";
import type { Home } from "./home";
import { withProjectConfig } from "./project-config";
import { directionOf } from "./strictness";
import { t } from "../../text/l10n";

// Finds the projects that a folder lies in, and the settings that hold there.

const FOLDER = ".agent-brake";
const MAX_BYTES = 1_000_000;
export const PROJECT_FILES = { config: join(FOLDER, "config.json"), blacklist: join(FOLDER, "blacklist.yaml") };

export interface Project {
  folder: string;
  /** Its files as they are now. */
  texts: ProjectTexts;
  /** Its files as the user last accepted them. These hold, whatever has become of the files since. */
  accepted?: ProjectTexts | undefined;
  /** The limits in `accepted`, with the time of each one's last change. */
  acceptedLimits: Limit[];
  /** The user has accepted the files exactly as they are now. */
  trusted: boolean;
  /** The user has turned the files down exactly as they are now. */
  refused: boolean;
  /** Why its files cannot be read. */
  problem?: string;
}

/** `projects` has the outermost first. With `tightens`, what they only tighten applies without acceptance. */
export type ProjectHome = Home & { projects?: Project[]; tightens?: boolean };

/** `project` is a real path, as in a limit. */
export function isInProject(project: string, path: string): boolean {
  return isWithin(project, path) || isWithin(project, realPath(path));
}

/** Every hook reads these, and a stranger may have written them. A link to a device or a pipe would never end. */
function readProjectFile(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new UserError(t("{file} is not a regular file", { file }));
  if (stats && stats.size > MAX_BYTES) throw new UserError(t("{file} is larger than 1 MB, and was not read", { file }));
  return readValidText(file)?.replaceAll("\r\n", "\n");
}

function readProject(folder: string, { projects, refused, limits }: Decisions): Project {
  const key = realPath(folder);
  const read = (file: string): string | undefined => readProjectFile(join(folder, file));
  const decided = { folder, accepted: asObject(projects[key]), acceptedLimits: asArray(limits[key]) as Limit[] };
  try {
    const texts = { config: read(PROJECT_FILES.config), blacklist: read(PROJECT_FILES.blacklist) };
    const isSame = (other: unknown): boolean => JSON.stringify(other) === JSON.stringify(texts);
    return { ...decided, texts, trusted: isSame(projects[key]), refused: isSame(refused[key]) };
  } catch (error) {
    return { ...decided, texts: {}, trusted: false, refused: false, problem: messageOf(error) };
  }
}

/** Whether this folder's `.agent-brake` is the user's own settings folder, which must not be taken for a project's. */
export function isUsersOwn(home: Home, folder: string): boolean {
  return [home.root, join(home.user, FOLDER)].map(realPath).includes(realPath(join(folder, FOLDER)));
}

function decisionsOf(home: Home): Decisions {
  try {
    return readDecisions(home);
  } catch {
    // The user's own limits must still hold. The status shows this fault.
    return { projects: {}, refused: {}, limits: {} };
  }
}

/** Every folder at or above a path that has settings or rules of its own, or had when they were accepted. */
export function projectsOf(home: Home, path: string): Project[] {
  const decisions = decisionsOf(home);
  const hasAcceptedAny = Object.keys(decisions.projects).length > 0;
  const projects: Project[] = [];
  for (let folder = resolve(path); ; folder = dirname(folder)) {
    const hasFiles = Object.values(PROJECT_FILES).some((file) => existsSync(join(folder, file)));
    const isProject = hasFiles || (hasAcceptedAny && realPath(folder) in decisions.projects);
    if (isProject && !isUsersOwn(home, folder)) projects.unshift(readProject(folder, decisions));
    if (folder === dirname(folder)) return projects;
  }
}

/** The nearest of `projectsOf`. */
export function projectOf(home: Home, path: string): Project | undefined {
  return projectsOf(home, path).at(-1);
}

function withProject(outer: Config, { folder, accepted, acceptedLimits }: Project): Config {
  const { config } = withProjectConfig(outer, accepted?.config ?? "", realPath(folder));
  const added = withChangeTimes(config.limits.slice(outer.limits.length), acceptedLimits, undefined);
  return { ...config, limits: [...outer.limits, ...added] };
}

/** The settings for work in a folder: the user's, with what they have accepted of each project around it. */
export function inProject(home: Home, cwd: string | undefined): ProjectHome {
  const projects = cwd === undefined ? [] : projectsOf(home, cwd);
  return projects.length > 0 ? { ...home, config: projects.reduce(withProject, home.config), projects } : home;
}

/** The settings for a project's folder, were these the texts that the user has accepted for it. */
export function configWith(home: Home, { folder }: Project, accepted: ProjectTexts | undefined): Config {
  const projects = projectsOf(home, folder).map((one) => (one.folder === folder ? { ...one, accepted } : one));
  return projects.reduce(withProject, home.config);
}

/** Adds the limits that are not there yet. */
function withLimits(config: Config, limits: readonly Limit[]): Config {
  const keyOf = (limit: Limit): string => [limitName(limit), limit.value, limit.project].join(" ");
  const present = config.limits.map(keyOf);
  return { ...config, limits: [...config.limits, ...limits.filter((limit) => !present.includes(keyOf(limit)))] };
}

/** The settings with whatever the projects' files tighten, accepted or not. */
export function tightened({ config: accepted, projects = [] }: ProjectHome): Config {
  let config = accepted;
  for (const { folder, texts } of projects.filter(({ trusted }) => !trusted)) {
    const wanted = withProjectConfig(config, texts.config ?? "", realPath(folder)).config;
    const names = (Object.keys(wanted) as (keyof Config)[]).filter(
      (name) => directionOf(name, config[name], wanted[name]) === "tightens",
    );
    const stricter = Object.fromEntries(names.map((name) => [name, wanted[name]]));
    config = withLimits({ ...config, ...stricter }, wanted.limits);
  }
  return config;
}

/** The settings for a session of `brake run`, where nobody may be there to accept a project's. */
export function underRun(home: ProjectHome, limits: readonly Limit[]): ProjectHome {
  return { ...home, config: withLimits(tightened(home), limits), tightens: true };
}
