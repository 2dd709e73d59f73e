import { realpathSync } from "node:fs";
import { basename } from "node:path";
import type { Home } from "../store/settings/home";
import { unlessMissing } from "../system/files";
import type { Interest } from "../store/installation/launcher";
import { AGENTS } from ".";

// The one list of what sends a call to the gate. The hook reads it, and so does the launcher, which searches the payload
// without starting Node. So the entries are plain text, and an ordinary call has none of them.

const SKILLS_AND_MEMORIES = ["skills/", "SKILL.md", "MEMORY.md", "TOOLS.md", ".learnings/"];
/** Source code has such folders too, but only Markdown in them can be a note. After `cd`, a path ends at the folder. */
const NOTE_FOLDERS = ["memory/", "memories/", "/memory", "/memories"];
const OUR_SETTINGS = ["blacklist.yaml", "self-regulation.md", ".agent-brake", "BRAKE", "state/brake"];

/**
 * What a path to a folder contains however it is written: in full, from `~`, or relative. That is the longest part of
 * the folder's name that neither JSON nor a shell would escape. If there is none it is "", which every call matches.
 */
function plainName(folder: string): string {
  const parts = basename(folder).split(/[^\w.-]+/);
  return parts.sort((a, b) => b.length - a.length)[0] ?? "";
}

export function interest({ root }: Home): Interest {
  const folders = [...new Set([root, unlessMissing(() => realpathSync.native(root)) ?? root])];
  const tools = AGENTS.flatMap((agent) => Object.entries(agent.tools ?? {}));
  const context = AGENTS.flatMap(({ folder, learns }) => [
    ...(learns?.contextFiles.map((name) => name.replace("*.", "")) ?? []),
    ...[learns?.contextFolder ?? [], learns?.promptFolders ?? []]
      .flat()
      .flatMap((name) => (folder ? `${folder.name}/${name}/` : [])),
  ]);
  return {
    tools: [...new Set(tools.flatMap(([name, { watched, skillArgument }]) => (watched || skillArgument ? name : [])))],
    texts: [...new Set([...SKILLS_AND_MEMORIES, ...context, ...OUR_SETTINGS, ...folders.map(plainName)])],
    noteFolders: NOTE_FOLDERS,
    folders,
    argumentKeys: [...new Set(AGENTS.flatMap(({ hook }) => hook?.argumentsKey ?? []))],
    byAgent: AGENTS.flatMap(({ id, hook }) => (hook?.alwaysRunsFor ? [[id, hook.alwaysRunsFor] as const] : [])),
  };
}
