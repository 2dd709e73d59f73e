import type { Agent } from "../agent";

export const cline: Agent = { id: "cline", title: "Cline", terminalMark: "CLINE_ACTIVE" };
