import type { Policy } from "../../../brake/policy";

/** What the instructions are held against. */
export interface InstructionFacts {
  policy: Policy;
  /** The ids of the connected agents. */
  connected: readonly string[];
  /** The most characters that each agent takes. `what` follows "over the 8000 that". */
  limits?: readonly { agent: string; limit: number; what: string }[];
  /** The file that agents receive, when it is not the one under check. */
  supersededBy?: string;
}
