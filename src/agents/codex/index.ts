import { join } from "node:path";
import type { Agent } from "../agent";
import { TOOLS } from "./calls";
import { codexFolder } from "./folder";
import { codexAdapter } from "./hook";
import { codexPlan } from "./plan";
import { codexUsage } from "./usage";

export const codex: Agent = {
  id: "codex",
  title: "Codex",
  resume: (session, message) => `codex resume ${session} ${message}`,
  tried: ["0.177.3"],
  folder: { name: ".codex", path: codexFolder, movedBy: ["CODEX_HOME"] },
  variables: { session: "CODEX_THREAD_ID" },
  tools: TOOLS,
  learns: {
    skills: (home) => [join(codexFolder(home), "skills")],
    projectSkills: [".codex/skills"],
    bundledSkills: ".system",
    memories: (home) => ["AGENTS.md", "AGENTS.override.md", "memories"].map((name) => join(codexFolder(home), name)),
    contextFiles: ["AGENTS.md", "AGENTS.override.md"],
  },
  usage: codexUsage,
  plan: codexPlan,
  hook: codexAdapter,
  setup: () => require("./setup") as typeof import("./setup"),
};
