import { existsSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import type { Host, Subject } from "../../learning/subject";
import { blacklistFile } from "../../store/settings/blacklist-file";
import type { Home } from "../../store/settings/home";
import { isWithin } from "../../system/files";
import { agentHomes } from "../folders";

const CONTEXT =
  /^(?:(?:AGENTS(?:\.override)?|CLAUDE(?:\.local)?|GEMINI|HERMES|\.hermes|copilot-instructions)\.md|.+\.instructions\.md)$/;
const DATED = /(?:^|\D)20\d\d-?[01]\d-?[0-3]\d(?!\d)/;
const HASH_COMMENTS = /^(?:|\.(?:sh|bash|zsh|fish|py|rb|pl|ps1|r|ya?ml|toml|env))$/;
const SLASH_COMMENTS = /^\.(?:[cm]?[jt]s|go|rs|php|java|cs|swift)$/;
const OTHER_TEXT = /^\.(?:bat|cmd|lua|applescript|json|txt|ini|cfg|conf)$/;
const NOT_A_REFERENCE = /^(?:changelog|changes|history|licen[cs]e|notice)\b/i;
const SKILL_DEPTH = 5;

/** The SKILL.md in a folder, if it has one. */
export function skillFileIn(folder: string): string | undefined {
  return ["SKILL.md", "skill.md"].map((name) => join(folder, name)).find((file) => existsSync(file));
}

/** The folder of the skill that a file belongs to. */
export function skillFolderOf(file: string): string | undefined {
  if (/^(?:SKILL|skill)\.md$/.test(basename(file))) return dirname(file);
  let folder = dirname(file);
  for (let depth = 0; depth < SKILL_DEPTH && basename(folder) !== "node_modules"; depth++, folder = dirname(folder)) {
    if (skillFileIn(folder)) return folder;
  }
  return undefined;
}

export function hostOf(file: string, home: Home): Host {
  const homes = Object.entries(agentHomes(home)) as [Host, string][];
  const parts = file.split(sep);
  const named = parts.findLast((part) => homes.some(([host]) => part === `.${host}`));
  const [host] = homes.find(([one, folder]) => (named ? named === `.${one}` : isWithin(folder, file))) ?? [];
  if (host) return host;
  // A copy of a Hermes home, such as a backup in a repository, still has Hermes' own records.
  const skills = parts.slice(0, parts.lastIndexOf("skills") + 1).join(sep);
  return skills && [".bundled_manifest", ".usage.json"].some((name) => existsSync(join(skills, name)))
    ? "hermes"
    : "other";
}

function isMemoryNote(file: string, host: Host): boolean {
  const parts = file.split(sep);
  const at = parts.slice(0, -1).findLastIndex((part) => /^(?:agent-)?memor(?:y|ies)$/.test(part));
  if (at < 0 || at < parts.length - 4) return false;
  const folder = parts.slice(0, at + 1).join(sep);
  const indexed = [folder, dirname(folder)].some((place) => existsSync(join(place, "MEMORY.md")));
  return indexed || host !== "other" || DATED.test(basename(file));
}

export function subjectInSkill(file: string, host: Host, skill: string): Subject | undefined {
  const name = basename(file);
  const extension = extname(name).toLowerCase();
  if (/^(?:SKILL|skill)\.md$/.test(name)) return { kind: "skill", host, skill };
  if (extension === ".md") return { kind: NOT_A_REFERENCE.test(name) ? "script" : "reference", host, skill };
  if (name.startsWith(".") && !name.startsWith(".env")) return undefined;
  if (HASH_COMMENTS.test(extension)) return { kind: "script", host, skill, comment: "#" };
  if (SLASH_COMMENTS.test(extension)) return { kind: "script", host, skill, comment: "//" };
  return OTHER_TEXT.test(extension) ? { kind: "script", host, skill } : undefined;
}

/** What the file at an absolute path is to an agent, if anything. It need not exist yet. */
export function subjectOf(file: string, home: Home): Subject | undefined {
  const name = basename(file);
  if (relative(blacklistFile(home), file) === "") return { kind: "blacklist", host: "other" };
  const folder = skillFolderOf(file);
  const isMarkdown = name.endsWith(".md");
  if (!folder && !isMarkdown) return undefined;
  const host = hostOf(file, home);
  const skill = folder && basename(folder);
  if (name === "MEMORY.md" || name === "USER.md") return { kind: "memory", host, skill };
  if (name === "self-regulation.md") return { kind: "instructions", host };
  if (skill !== undefined) return subjectInSkill(file, host, skill);
  if (CONTEXT.test(name) || (host === "claude" && file.split(sep).slice(-3, -1).includes("rules")))
    return { kind: "context", host };
  return isMemoryNote(file, host) ? { kind: DATED.test(name) ? "journal" : "memory", host } : undefined;
}
