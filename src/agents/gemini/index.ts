import { join } from "node:path";
import type { Agent } from "../agent";
import { subfolders } from "../kit/folders";
import { TOOLS } from "./calls";
import { geminiFolder } from "./folder";
import { geminiAdapter } from "./hook";
import { geminiUsage } from "./usage";

export const gemini: Agent = {
  id: "gemini",
  title: "Gemini CLI",
  resume: (session, message) => `gemini --resume ${session} -i ${message}`,
  tried: ["0.72.0"],
  folder: { name: ".gemini", path: geminiFolder, movedBy: ["GEMINI_CLI_HOME"] },
  variables: { session: "GEMINI_SESSION_ID", mark: "GEMINI_CLI" },
  tools: TOOLS,
  learns: {
    skills: (home) => [join(geminiFolder(home), "skills")],
    projectSkills: [".gemini/skills"],
    memories: (home) => [
      join(geminiFolder(home), "GEMINI.md"),
      ...subfolders(join(geminiFolder(home), "tmp")).map((project) => join(project, "memory")),
    ],
    contextFiles: ["GEMINI.md"],
  },
  usage: geminiUsage,
  hook: geminiAdapter,
  setup: () => require("./setup") as typeof import("./setup"),
};
