export { approvals } from "./pending/approvals";
export { connector } from "./install/connect";
export { skillRecords, skillSwitch } from "./skills/records";
export { database } from "./state-db";
export { memoryLimit, ownWrites, runsElsewhere } from "./writes";
