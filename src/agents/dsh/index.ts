import { join } from "node:path";
import type { Agent } from "../agent";
import { pluginHooks } from "../kit/plugin-hooks";
import { callOf, TOOLS } from "./calls";
import { dshFolder } from "./folder";

export const dsh: Agent = {
  id: "dsh",
  title: "DeepSeek Harness",
  tried: ["0.1.0-rc.8"],
  folder: { name: ".dsh", path: dshFolder, movedBy: ["DSH_HOME"] },
  variables: { session: "DSH_SESSION_ID" },
  tools: TOOLS,
  learns: {
    skills: (home) => [join(dshFolder(home), "skills")],
    projectSkills: [".dsh/skills"],
    bundledSkills: ".system",
    singleFileSkills: true,
    memories: (home) => [join(dshFolder(home), "AGENTS.md")],
    contextFiles: ["AGENTS.md"],
  },
  usage: {},
  hook: pluginHooks({ agent: "dsh", tools: TOOLS, callOf }),
  setup: () => require("./setup") as typeof import("./setup"),
};
