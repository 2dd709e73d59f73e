import { join } from "node:path";
import type { Agent } from "../agent";
import { pluginHooks } from "../kit/plugin-hooks";
import { callOf, TOOLS } from "./calls";
import { configFolder } from "./folder";
import { SESSION_VARIABLE } from "./variables";

export const opencode: Agent = {
  id: "opencode",
  title: "OpenCode",
  folder: { name: ".opencode", path: configFolder, movedBy: ["XDG_CONFIG_HOME"] },
  variables: { session: SESSION_VARIABLE, mark: "OPENCODE_PID" },
  tools: TOOLS,
  learns: {
    skills: (home) => ["skills", "skill"].map((name) => join(configFolder(home), name)),
    projectSkills: [".opencode/skills", ".opencode/skill"],
    memories: (home) => [join(configFolder(home), "AGENTS.md")],
    contextFiles: ["AGENTS.md"],
  },
  usage: {},
  hook: pluginHooks("opencode", TOOLS, callOf),
  setup: () => require("./setup") as typeof import("./setup"),
};
