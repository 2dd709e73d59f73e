import type { PlannedCall } from "../../agents/learning/calls";
import { presetOf } from "../../brake/presets";
import type { Home } from "../../store/settings/home";
import type { SuspectWrite } from "../status/announce";
import type { Config } from "../../store/settings/config";

/** One thing that the gate has found in a call that is about to run. */
export interface Objection {
  /**
   * `flag` lets the call through. `return` sends it back the first time, and flags it when the agent insists.
   * `refuse` always refuses. `ask` opens a stop. `caution` lets the call through, and tells the model alone, once.
   */
  effect: "flag" | "return" | "refuse" | "ask" | "caution";
  rule: string;
  /** Equal when the agent tries the same thing again. */
  key: string;
  /** The file or skill, and the words that were found: both excerpts. */
  target: string;
  found: string;
  /** Why, and what to do instead. */
  advice: string;
  /** The advice opens with the words that were found. */
  quotes?: boolean | undefined;
  /** For the inbox, should the write go through. */
  write?: SuspectWrite;
}

/** The rules are a bundle of their own, which a hook loads only for a call that may concern them. */
export type LoadGate = () => Promise<{
  objectionsTo: (home: Home, call: PlannedCall, session: string) => Objection[];
  checkClaims: (home: Home, projects: string[]) => void;
  applyBlacklist: (home: Home) => string[];
  holdForApproval: (home: Home, call: PlannedCall) => boolean;
}>;

export function modeOf(
  { config }: Home,
  check: "gateLessons" | "gateBlockedSkills" | "gateScan",
): Config["gateLessons"] {
  const mode = config[check];
  return !presetOf(config).mayStop && mode !== "off" ? "warn" : mode;
}
