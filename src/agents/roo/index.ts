import type { Agent } from "../agent";

export const roo: Agent = { id: "roo", title: "Roo Code", ownsTerminal: (variables) => Boolean(variables.ROO_ACTIVE) };
