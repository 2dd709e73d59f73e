import type { Policy } from "../../../brake/policy";

/** What the instructions are held against. */
export interface InstructionFacts {
  policy: Policy;
  /** The ids of the connected agents. */
  connected: readonly string[];
  /** The file that agents receive, when it is not the one under check. */
  supersededBy?: string;
}
