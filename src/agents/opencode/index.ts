import { join } from "node:path";
import type { Agent } from "../agent";
import { pluginHooks } from "../kit/plugin-hooks";
import { callOf, TOOLS } from "./calls";
import { configFolder, variableOf, type Fork } from "./folder";
import { sessionVariable } from "./variables";

const SKILL_FOLDERS = ["skills", "skill"];

export function likeOpenCode(fork: Fork): Agent {
  const { id, title, tried, projectFolders } = fork;
  return {
    id,
    title,
    resume: (session) => `${id} --session ${session}`,
    tried,
    folder: { name: projectFolders[0], path: (home) => configFolder(home, fork), movedBy: ["XDG_CONFIG_HOME"] },
    variables: { session: sessionVariable(id), mark: variableOf(fork, "PID") },
    tools: TOOLS,
    learns: {
      skills: (home) => SKILL_FOLDERS.map((name) => join(configFolder(home, fork), name)),
      projectSkills: projectFolders.flatMap((folder) => SKILL_FOLDERS.map((name) => `${folder}/${name}`)),
      memories: (home) => [join(configFolder(home, fork), "AGENTS.md")],
      contextFiles: ["AGENTS.md"],
    },
    usage: {},
    hook: pluginHooks({ agent: id, tools: TOOLS, callOf }),
    setup: () => (require("./setup") as typeof import("./setup")).setupOf(fork),
  };
}

export const opencode = likeOpenCode({
  id: "opencode",
  title: "OpenCode",
  tried: ["1.19.5", "2.2.5"],
  projectFolders: [".opencode"],
});
