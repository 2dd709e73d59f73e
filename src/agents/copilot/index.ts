import { join } from "node:path";
import type { Agent } from "../agent";

/** Before 1.121, VS Code set only the variables that keep Git from waiting for a key. */
function ownsTerminal(variables: Readonly<Record<string, unknown>>): boolean {
  const { AI_AGENT, COPILOT_AGENT, GIT_PAGER, GIT_MERGE_AUTOEDIT, GIT_EDITOR } = variables;
  if (COPILOT_AGENT || AI_AGENT === "github_copilot_vscode_agent") return true;
  return GIT_PAGER === "cat" && GIT_MERGE_AUTOEDIT === "no" && GIT_EDITOR === ":";
}

export const copilot: Agent = {
  id: "copilot",
  title: "Copilot",
  ownsTerminal,
  learns: {
    skills: ({ user }) => [join(user, ".copilot", "skills")],
    projectSkills: [".github/skills"],
    contextFiles: ["copilot-instructions.md", "*.instructions.md"],
  },
};
