import { join } from "node:path";
import type { Agent } from "../agent";
import { TOOLS } from "./calls";
import { withGui } from "./computer-use";
import { isOfOtherProfile, knownHomes } from "./homes";
import { hermesAdapter } from "./hook";
import { MAX_STANDING_TEXT } from "./own-texts";
import { t } from "../../text/l10n";

export const hermes: Agent = {
  id: "hermes",
  title: "Hermes",
  resume: (session) => `hermes --resume ${session}`,
  tried: ["0.19.0", "0.20.3"],
  folder: {
    name: ".hermes",
    path: (home) => home.hermes,
    // Each HERMES_HOME that was connected is in a list of its own.
    movedBy: [],
    skillsMarks: [".bundled_manifest", ".usage.json", ".hub"],
  },
  variables: { session: "HERMES_SESSION_ID" },
  instructionsLimit: {
    limit: MAX_STANDING_TEXT,
    what: (sizes) =>
      t("The instructions have {size} characters, over the {limit} that Hermes takes into its system prompt.", sizes),
  },
  abilities: { computerUse: true, debuggingSkill: true },
  servesChats: true,
  tools: TOOLS,
  withGui,
  learns: {
    skills: (home) => knownHomes(home).map((folder) => join(folder, "skills")),
    projectSkills: [".hermes/skills"],
    memories: (home) => knownHomes(home).flatMap((folder) => [join(folder, "memories"), join(folder, "SOUL.md")]),
    passesOver: (file, _, home) => isOfOtherProfile(file, home),
    contextFiles: ["HERMES.md", ".hermes.md", "SOUL.md"],
    profile: {
      forgiving: true,
      name: /^[a-z0-9][a-z0-9._-]*$/,
      nameRule: (agent) =>
        t("{agent} expects a name of a to z, digits, dots, underscores and hyphens, starting with a letter or digit.", {
          agent,
        }),
      fields: { metadata: "map", platforms: "text or list" },
      longest: 100_000,
    },
  },
  usage: {},
  hook: hermesAdapter,
  setup: () => require("./setup") as typeof import("./setup"),
};
