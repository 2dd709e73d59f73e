import type { Home } from "../store/settings/home";
import type { Agent, AgentSetup } from "./agent";
import { claude } from "./claude";
import { cline } from "./cline";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { dsh } from "./dsh";
import { gemini } from "./gemini";
import { hermes } from "./hermes";
import { kilo } from "./kilo";
import type { Approvals } from "./learning/approvals";
import { openclaw } from "./openclaw";
import { opencode } from "./opencode";
import { qwen } from "./qwen";
import { roo } from "./roo";
import { t } from "../text/l10n";
import type { InstructionsLimit } from "../learning/subject";

/** The one list. Whatever else names agents is derived from it. A fork stands before its parent, which would claim its files. */
export const AGENTS: readonly Agent[] = [
  hermes,
  openclaw,
  claude,
  codex,
  gemini,
  qwen,
  copilot,
  kilo,
  opencode,
  dsh,
  cline,
  roo,
];

/** Whatever runs in a terminal that the user's name pattern matches. */
export const UNKNOWN_IN_TERMINAL: Agent = {
  id: "terminal",
  get title() {
    return t("Terminal agent");
  },
};
/** Carries the stop of a `brake run` whose time runs out while no agent is at work. */
export const OWN_SESSION: Agent = { id: "run", title: "brake run" };
const DEMO: Agent = {
  id: "demo",
  get title() {
    return t("Demo agent");
  },
};

export function findAgent(id: string | undefined): Agent | undefined {
  return [...AGENTS, UNKNOWN_IN_TERMINAL, OWN_SESSION, DEMO].find((agent) => agent.id === id);
}

/** The ids that `brake connect` takes. */
export const CONNECTABLE = AGENTS.filter((agent) => agent.setup).map(({ id }) => id);

/** One part of the heavy half, by agent id, for each agent that has it. */
export function setups<Part extends keyof AgentSetup>(part: Part): Map<string, NonNullable<AgentSetup[Part]>> {
  return new Map(
    AGENTS.flatMap((agent) => {
      const value = agent.setup?.()[part];
      return value ? [[agent.id, value] as const] : [];
    }),
  );
}

export function instructionLimits(): (InstructionsLimit & { agent: string })[] {
  return AGENTS.flatMap(({ id, instructionsLimit }) => (instructionsLimit ? { agent: id, ...instructionsLimit } : []));
}

/** The approvals of the one agent that stages what it learns. */
export function approvals(): Approvals {
  const [found] = setups("approvals").values();
  if (!found) throw new Error("no agent stages its writes");
  return found;
}

/** An agent whose configuration cannot be read is not connected. The doctor says why. */
export function connectedAgents(home: Home): string[] {
  return [...setups("connector")].flatMap(([agent, connector]) => {
    try {
      return connector.isConnected(home) ? [agent] : [];
    } catch {
      return [];
    }
  });
}
