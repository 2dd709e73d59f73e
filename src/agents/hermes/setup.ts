import type { Reader } from "../agent";

export { approvals } from "./pending/approvals";
export { connector } from "./install/connect";
export { lending } from "./install/lending";
export { skillRecords, skillSwitch } from "./skills/records";
export { database } from "./state-db";
export { memoryLimit, ownWrites, runsElsewhere } from "./writes";

/** Hermes has no flag for "no tools", and this is its one toolset that holds none. */
export const reader: Reader = {
  program: "hermes",
  args: (prompt) => ["--toolsets", "context_engine", "--ignore-rules", "-z", prompt],
};
