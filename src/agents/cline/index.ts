import type { Agent } from "../agent";

export const cline: Agent = {
  id: "cline",
  title: "Cline",
  ownsTerminal: (variables) => Boolean(variables.CLINE_ACTIVE),
};
