// What the language server and the extension say to each other beyond standard LSP.

/** A request, with standard progress and cancellation: check the workspace and the agents' homes. */
export const CHECK_ALL = "agentBrake/checkAll";

export interface CheckAllResult {
  files: number;
  findings: number;
  /** The findings that comments hide. They still count in a verdict. */
  suppressed: number;
  /** The names of the skills with each verdict but safe. */
  dangerous: string[];
  caution: string[];
}

/** Commands that the server's code actions carry, and that it runs itself. */
export const ALLOW = "agentBrake.allowInBlacklist";
export const FORBID = "agentBrake.addToBlacklist";
