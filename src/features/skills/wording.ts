import type { Provenance } from "../../agents/skills/contracts";
import { counted } from "../../text/counted";
import type { ListedSkill } from "./list";

// How the command and the editor both describe skills and staged writes.

export const PROVENANCES: Readonly<Record<Provenance, string>> = {
  "agent-created": "Agent-created",
  user: "Yours",
  hub: "From the hub",
  bundled: "Bundled",
};

const ACTORS = new Map([
  ["curator", "the curator or background review"],
  ["agent", "the agent"],
  ["user", "you"],
]);

function day(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

export function factsOf({
  state,
  verdict,
  findings,
  modified,
  pinned,
  external,
  lastUsedAt,
  lastChange,
}: ListedSkill): string[] {
  return [
    verdict,
    findings.length > 0 && counted(findings.length, "finding"),
    state,
    modified && "modified",
    pinned && "pinned",
    external && "external",
    lastUsedAt && `last used ${day(lastUsedAt)}`,
    lastChange && `last changed by ${ACTORS.get(lastChange.by) ?? lastChange.by}, ${day(lastChange.at)}`,
  ].filter((fact) => typeof fact === "string");
}

export function originOf({ origin }: { origin: string }): string {
  if (origin === "background_review") return "background review";
  return origin === "assistant_tool" || origin === "foreground" ? "conversation" : origin;
}
