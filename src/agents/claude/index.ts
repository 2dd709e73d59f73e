import { join } from "node:path";
import { MAX_CONTEXT } from "../../brake/instructions";
import type { Agent } from "../agent";
import { subfolders } from "../kit/folders";
import { TOOLS } from "./calls";
import { claudeFolder, isOfOtherProject, movedMemory } from "./folder";
import { claudeAdapter } from "./hook";
import { claudePlan } from "./plan";
import { claudeUsage } from "./usage";
import { t } from "../../text/l10n";

export const claude: Agent = {
  id: "claude",
  title: "Claude Code",
  needsNoRestart: true,
  resume: (session, message) => `claude --resume ${session} ${message}`,
  tried: ["2.1.358"],
  folder: { name: ".claude", path: claudeFolder, movedBy: ["CLAUDE_CONFIG_DIR"] },
  variables: { session: "CLAUDE_CODE_SESSION_ID" },
  instructionsLimit: {
    limit: MAX_CONTEXT,
    what: (sizes) =>
      t(
        "The instructions have {size} characters, over the {limit} that Claude Code can be given at the start of a session.",
        sizes,
      ),
  },
  tools: TOOLS,
  learns: {
    skills: (home) => [join(claudeFolder(home), "skills")],
    projectSkills: [".claude/skills"],
    memories: (home) => [
      ...subfolders(join(claudeFolder(home), "projects")).map((project) => join(project, "memory")),
      ...["CLAUDE.md", "rules", "agent-memory"].map((name) => join(claudeFolder(home), name)),
      ...movedMemory(home),
    ],
    passesOver: isOfOtherProject,
    contextFiles: ["CLAUDE.md", "CLAUDE.local.md"],
    contextFolder: "rules",
    promptFolders: ["agents", "commands"],
    profile: {
      lenient: true,
      fields: {
        license: "text",
        compatibility: "text",
        metadata: "map",
        "allowed-tools": "text or list",
        "disable-model-invocation": "boolean",
        "user-invocable": "boolean",
        "argument-hint": "text or list",
        model: "text",
        context: "text",
        agent: "text",
        hooks: "map",
      },
    },
  },
  usage: claudeUsage,
  plan: claudePlan,
  hook: claudeAdapter,
  setup: () => require("./setup") as typeof import("./setup"),
};
