import type { Home } from "../store/settings/home";
import type { JsonObject } from "../system/json";
import { t } from "../text/l10n";

/** Something that keeps the brake from working, or that the user should know. */
export interface Diagnosis {
  severity: "problem" | "note";
  message: string;
  remedy: string;
}

export interface ConnectOptions {
  /** Replace the user's own scripts of the same name, after a backup. */
  replaceScripts?: boolean | undefined;
  /** Add a line about the brake to the agent's memory. */
  memory?: boolean | undefined;
  /** Have the agent hand out its plan's figures. A limit on the plan asks for this too. */
  plan?: boolean | undefined;
}

export interface ConnectResult {
  /** What was done. */
  notes: string[];
  /** What the user did not know and should. */
  notices?: string[];
  /** The agent can stage what it learns for approval, and that is off. */
  suggestsApproval?: boolean;
  /** The agent has a memory, and it has no line about the brake. */
  suggestsMemory?: boolean;
  /** Scripts of the user's own that were left in place of ours. */
  keptScripts?: string[];
}

/** Installs our hooks into one agent, and takes them out again. */
export interface Connector {
  /** The program that starts the agent. */
  program: string;
  isConnected(home: Home): boolean;
  /** Idempotent. Throws, having changed nothing, when a file of the user's cannot be parsed. */
  connect(home: Home, options: ConnectOptions): ConnectResult;
  disconnect(home: Home): ConnectResult;
  /** After an upgrade, writes the agent's plugin anew. Returns what is left to the user. */
  upgrade?(home: Home): string[];
  /** The ways in which a connection can be there and yet do nothing. */
  diagnose(home: Home, cwd: string): Diagnosis[];
  /** What is known to be wrong with the release that `program --version` names, given as x.y.z. */
  versionFindings?(version: string): Diagnosis[];
  /** What is worth knowing even while the agent is not connected. */
  advise?(home: Home): Diagnosis[];
  /** The installed command line, and a payload that starts the given session: the doctor runs the one with the other. */
  probe(home: Home, session: string): { command: string; shell?: string | undefined; payload: JsonObject };
}

/** A problem that connecting the agent again will mend. */
export function needsConnecting(agent: string, message: string): Diagnosis {
  return { severity: "problem", message, remedy: t("Run: brake connect {agent}", { agent }) };
}
