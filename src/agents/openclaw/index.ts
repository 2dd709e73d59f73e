import { join } from "node:path";
import type { Agent } from "../agent";
import { pluginHooks } from "../kit/plugin-hooks";
import { callOf, TOOLS } from "./calls";
import { agentFolders, openclawFolder, workspaces } from "./folder";
import { SESSION_VARIABLE } from "./messages";

const MEMORIES = ["AGENTS.md", "SOUL.md", "USER.md", "TOOLS.md", "MEMORY.md", "memory", ".learnings"];

export const openclaw: Agent = {
  id: "openclaw",
  title: "OpenClaw",
  resume: (session, message) => `openclaw agent --local --session-id ${session} --message ${message}`,
  tried: ["2026.9.6"],
  folder: {
    name: ".openclaw",
    path: openclawFolder,
    movedBy: ["OPENCLAW_HOME", "OPENCLAW_PROFILE", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH"],
  },
  variables: { session: SESSION_VARIABLE },
  servesChats: true,
  tools: TOOLS,
  learns: {
    skills: (home) => [
      ...[openclawFolder(home), ...workspaces(home)].map((folder) => join(folder, "skills")),
      ...agentFolders(home).map((folder) => join(folder, "workshop-skills")),
    ],
    projectSkills: [],
    memories: (home) => workspaces(home).flatMap((folder) => MEMORIES.map((name) => join(folder, name))),
    contextFiles: ["AGENTS.md", "SOUL.md"],
    profile: { lenient: true, fields: { metadata: "map", homepage: "text" } },
  },
  usage: {},
  hook: pluginHooks({ agent: "openclaw", tools: TOOLS, callOf }),
  setup: () => require("./setup") as typeof import("./setup"),
};
