import { existsSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import type { MemoryLimit, Subject } from "../../learning/subject";
import { blacklistFile } from "../../store/settings/blacklist-file";
import type { Home } from "../../store/settings/home";
import { isWithin } from "../../system/files";
import { AGENTS, findAgent, setups } from "..";
import type { Agent } from "../agent";
import { LEARNINGS } from "./places";
import { promptFolders } from "./places";
import type { Write } from "./writes";
import { PROJECT_FILES } from "../../store/settings/project";

const DATED = /(?:^|\D)20\d\d-?[01]\d-?[0-3]\d(?!\d)/;
const HASH_COMMENTS = /^(?:|\.(?:sh|bash|zsh|fish|py|rb|pl|ps1|r|ya?ml|toml|env))$/;
const SLASH_COMMENTS = /^\.(?:[cm]?[jt]s|go|rs|php|java|cs|swift)$/;
const OTHER_TEXT = /^\.(?:bat|cmd|lua|applescript|json|txt|ini|cfg|conf)$/;
const NOT_A_REFERENCE = /^(?:changelog|changes|history|licen[cs]e|notice)\b/i;
/** In TOOLS.md, OpenClaw keeps what it has learned of this machine's tools. */
const MEMORY_NAMES = ["MEMORY.md", "USER.md", "TOOLS.md"];
const SKILL_DEPTH = 5;
/** Cursor has no descriptor, since we cannot brake it. */
const CURSOR_RULES = ".cursor/rules";

/** The SKILL.md in a folder, if it has one. */
function skillFileIn(folder: string): string | undefined {
  return ["SKILL.md", "skill.md"].map((name) => join(folder, name)).find((file) => existsSync(file));
}

/** The folder of the skill that a file belongs to. */
export function skillFolderOf(file: string): string | undefined {
  if (/^(?:SKILL|skill)\.md$/.test(basename(file))) return dirname(file);
  let folder = dirname(file);
  for (let depth = 0; depth < SKILL_DEPTH; depth++, folder = dirname(folder)) {
    if (skillFileIn(folder)) return folder;
    if (basename(folder) === "node_modules") break;
  }
  return undefined;
}

/** The agent in whose folder a file is. */
export function hostOf(file: string, home: Home): Agent | undefined {
  const parts = file.split(sep);
  const named = parts.map((part) => AGENTS.find(({ folder }) => folder?.name === part)).findLast(Boolean);
  const skills = parts.slice(0, parts.lastIndexOf("skills") + 1).join(sep);
  return (
    named ??
    AGENTS.find(({ folder }) => folder && isWithin(folder.path(home), file)) ??
    AGENTS.find(({ folder }) => skills && folder?.skillsMarks?.some((name) => existsSync(join(skills, name))))
  );
}

function isContext(file: string, host: Agent | undefined): boolean {
  const name = basename(file);
  const named = (known: string): boolean => (known.startsWith("*") ? name.endsWith(known.slice(1)) : name === known);
  const folder = host?.learns?.contextFolder;
  if (folder !== undefined && file.split(sep).slice(-3, -1).includes(folder)) return true;
  return AGENTS.some(({ learns }) => learns?.contextFiles.some(named));
}

/** Whether a file is the prompt of a subagent or a command, or one of Cursor's rules. */
function isPrompt(file: string, home: Home): boolean {
  if (!/\.mdc?$/.test(file)) return false;
  const path = file.replaceAll(sep, "/");
  const inProjects = AGENTS.flatMap(({ folder, learns }) =>
    folder ? (learns?.promptFolders?.map((name) => `${folder.name}/${name}`) ?? []) : [],
  );
  const isNamed = [...inProjects, CURSOR_RULES].some((folder) => path.includes(`/${folder}/`));
  return isNamed || promptFolders(home).some((folder) => isWithin(folder, file));
}

function isMemoryNote(file: string, host: Agent | undefined, home: Home): boolean {
  const parts = file.split(sep);
  const at = parts.slice(0, -1).findLastIndex((part) => /^(?:agent-)?memor(?:y|ies)(?:-local)?$/.test(part));
  // The user may have moved the memory to a folder of any name.
  const isMoved = (): boolean => AGENTS.some(({ learns }) => learns?.memories?.(home).includes(dirname(file)));
  if (at < 0 || at < parts.length - 4) return existsSync(join(dirname(file), "MEMORY.md")) && isMoved();
  const folder = parts.slice(0, at + 1).join(sep);
  const indexed = [folder, dirname(folder)].some((place) => existsSync(join(place, "MEMORY.md")));
  // VS Code's chat keeps its memories among the editor's files, and in no agent's folder.
  const isKnown = host !== undefined || parts[at - 1] === "memory-tool";
  return indexed || isKnown || DATED.test(basename(file));
}

function subjectInSkill(file: string, host: Agent | undefined, skill: string): Subject | undefined {
  const name = basename(file);
  const extension = extname(name).toLowerCase();
  if (/^(?:SKILL|skill)\.md$/.test(name))
    return { kind: "skill", skill, profile: host && { title: host.title, ...host.learns?.profile } };
  if (extension === ".md") return { kind: NOT_A_REFERENCE.test(name) ? "script" : "reference", skill };
  if (name.startsWith(".") && !name.startsWith(".env")) return undefined;
  if (HASH_COMMENTS.test(extension)) return { kind: "script", skill, comment: "#" };
  if (SLASH_COMMENTS.test(extension)) return { kind: "script", skill, comment: "//" };
  return OTHER_TEXT.test(extension) ? { kind: "script", skill } : undefined;
}

/** What the file at an absolute path is to an agent, if anything. It need not exist yet. */
export function subjectOf(file: string, home: Home): Subject | undefined {
  const name = basename(file);
  if (relative(blacklistFile(home), file) === "" || file.endsWith(sep + PROJECT_FILES.blacklist))
    return { kind: "blacklist" };
  const folder = skillFolderOf(file);
  const isMarkdown = name.endsWith(".md");
  if (!folder && isPrompt(file, home)) return { kind: "context" };
  if (!folder && !isMarkdown) return undefined;
  const host = hostOf(file, home);
  const skill = folder && basename(folder);
  if (MEMORY_NAMES.includes(name) || (isMarkdown && basename(dirname(file)) === LEARNINGS))
    return { kind: "memory", skill };
  if (name === "self-regulation.md") return { kind: "instructions" };
  if (skill !== undefined) return subjectInSkill(file, host, skill);
  if (host?.learns?.singleFileSkills && basename(dirname(file)) === "skills" && name !== "README.md")
    return subjectInSkill(join(file, "SKILL.md"), host, basename(name, ".md"));
  if (isContext(file, host)) return { kind: "context" };
  return isMemoryNote(file, host, home) ? { kind: DATED.test(name) ? "journal" : "memory" } : undefined;
}

export function subjectOfWrite({ file, is }: Write, home: Home): Subject | undefined {
  if (is === "memory") return { kind: "memory" };
  return (is && subjectInSkill(file, findAgent(is.agent), is.skill)) ?? subjectOf(file, home);
}

/** How much of a memory its agent keeps or loads. */
export function memoryLimitOf(file: string, text: string): MemoryLimit | undefined {
  return [...setups("memoryLimit").values()].map((limit) => limit(file, text)).find((limit) => limit !== undefined);
}
