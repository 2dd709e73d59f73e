export { approvals } from "./approvals";
export { connector } from "./connect";
export { skillRecords, skillSwitch } from "./skills";
export { database } from "./state-db";
export { memoryLimit, ownWrites } from "./writes";
