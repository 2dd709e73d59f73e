import { join, relative, sep } from "node:path";
import { expandTilde, type Home } from "../../store/settings/home";
import { readText } from "../../system/files";
import { asObject, asString, parseJson } from "../../system/json";
import { moved } from "../kit/folders";

export function claudeFolder(home: Home): string {
  return moved(home, "CLAUDE_CONFIG_DIR", "~/.claude");
}

export function settingsFile(home: Home): string {
  return join(claudeFolder(home), "settings.json");
}

/** Where the user has told Claude Code to keep its memory. Settings that cannot be read are the doctor's to report. */
export function movedMemory(home: Home): string[] {
  try {
    const settings = asObject(parseJson(readText(settingsFile(home))));
    const folder = asString(settings?.autoMemoryDirectory);
    return folder ? [expandTilde(folder, home.user)] : [];
  } catch {
    return [];
  }
}

/** A project's memory is in a folder that is named after the project's path. */
export function isOfOtherProject(file: string, cwd: string | undefined, home: Home): boolean {
  const [project = ""] = relative(join(claudeFolder(home), "projects"), file).split(sep);
  const isPath = /^(?:[A-Za-z]-)?-/.test(project);
  return isPath && !`${(cwd ?? "").replace(/[^A-Za-z\d]/g, "-")}-`.startsWith(`${project}-`);
}
