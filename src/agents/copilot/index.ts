import { join } from "node:path";
import type { Agent } from "../agent";
import { bothFolders, copilotFolder, memoryFolders } from "./folder";
import { copilotAdapter } from "./hook";
import { TOOLS } from "./tools";
import { copilotUsage } from "./usage";

/** Before 1.121, VS Code set only the variables that keep Git from waiting for a key. */
function ownsTerminal(variables: Readonly<Record<string, unknown>>): boolean {
  const { AI_AGENT, COPILOT_AGENT, GIT_PAGER, GIT_MERGE_AUTOEDIT, GIT_EDITOR } = variables;
  if (COPILOT_AGENT || AI_AGENT === "github_copilot_vscode_agent") return true;
  return GIT_PAGER === "cat" && GIT_MERGE_AUTOEDIT === "no" && GIT_EDITOR === ":";
}

/** Two programs that share their files: the agent of VS Code's chat, and Copilot CLI. */
export const copilot: Agent = {
  id: "copilot",
  title: "Copilot",
  tried: ["1.0.102"],
  folder: { name: ".copilot", path: copilotFolder, movedBy: ["COPILOT_HOME"] },
  variables: { session: "COPILOT_AGENT_SESSION_ID", mark: "COPILOT_AGENT" },
  ownsTerminal,
  tools: TOOLS,
  learns: {
    skills: (home) => bothFolders(home).map((folder) => join(folder, "skills")),
    projectSkills: [".github/skills"],
    memories: (home) => [
      ...bothFolders(home).flatMap((folder) => [join(folder, "copilot-instructions.md"), join(folder, "instructions")]),
      ...memoryFolders(home),
    ],
    contextFiles: ["copilot-instructions.md", "*.instructions.md"],
  },
  usage: copilotUsage,
  hook: copilotAdapter,
  setup: () => require("./setup") as typeof import("./setup"),
};
