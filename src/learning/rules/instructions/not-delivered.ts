import type { Rule } from "../../rule";

export const notDelivered: Rule = {
  id: "instructions/not-delivered",
  severity: "info",
  why: "No connected agent receives this file.",
  instead: 'Run "Agent Brake: Connect Agent…", or `brake connect AGENT`.',
  appliesTo: ["instructions"],
  usesMachine: true,
  *check({ lines }, { instructions }) {
    if (instructions?.connected.length === 0) yield lines.span(0);
    else if (instructions?.supersededBy)
      yield { ...lines.span(0), message: `${this.why} They receive ${instructions.supersededBy}.` };
  },
};
