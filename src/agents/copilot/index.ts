import { join } from "node:path";
import type { Agent } from "../agent";

export const copilot: Agent = {
  id: "copilot",
  title: "Copilot",
  terminalMark: "COPILOT_AGENT",
  learns: {
    skills: ({ user }) => [join(user, ".copilot", "skills")],
    projectSkills: [".github/skills"],
    contextFiles: ["copilot-instructions.md", "*.instructions.md"],
  },
};
