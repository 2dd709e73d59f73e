import type { Agent } from "../agent";

export const roo: Agent = { id: "roo", title: "Roo Code", terminalMark: "ROO_ACTIVE" };
