import { join } from "node:path";
import type { Agent } from "../agent";
import { subfolders } from "../kit/folders";
import { TOOLS } from "./calls";
import { qwenFolder } from "./folder";
import { qwenAdapter } from "./hook";
import { qwenUsage } from "./usage";

export const qwen: Agent = {
  id: "qwen",
  title: "Qwen Code",
  resume: (session, message) => `qwen --resume ${session} -i ${message}`,
  tried: ["0.24.4"],
  folder: { name: ".qwen", path: qwenFolder, movedBy: ["QWEN_HOME"] },
  variables: { session: "QWEN_CODE_SESSION_ID" },
  tools: TOOLS,
  learns: {
    skills: (home) => [join(qwenFolder(home), "skills")],
    projectSkills: [".qwen/skills"],
    memories: (home) => [
      ...["QWEN.md", "AGENTS.md", "rules", "memories"].map((name) => join(qwenFolder(home), name)),
      ...subfolders(join(qwenFolder(home), "projects")).map((project) => join(project, "memory")),
    ],
    contextFiles: ["QWEN.md", "AGENTS.md"],
    contextFolder: "rules",
    promptFolders: ["agents", "commands"],
  },
  usage: qwenUsage,
  hook: qwenAdapter,
  setup: () => require("./setup") as typeof import("./setup"),
};
