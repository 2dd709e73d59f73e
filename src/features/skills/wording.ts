import { basename, dirname, join } from "node:path";
import type { Provenance } from "../../agents/skills/contracts";
import type { Skill } from "../../agents/skills/inventory";
import type { Verdict } from "../../learning/rules/safety/verdict";
import { counted } from "../../text/counted";
import type { Flag } from "./survey";

// How the command and the editor both describe skills and staged writes.

export interface ListedSkill extends Skill {
  findings: Flag[];
  /** The blacklist keeps agents from loading it. */
  blocked: boolean;
  /** Absent for an archived skill, which no agent loads. */
  verdict?: Verdict | undefined;
}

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

function holdsBadLesson({ findings }: Pick<ListedSkill, "findings">): boolean {
  return findings.some(({ rule }) => rule.startsWith("lesson/") || rule.startsWith("blacklist/custom/"));
}

export function needsTidying(skill: ListedSkill): boolean {
  return skill.verdict === "dangerous" || holdsBadLesson(skill);
}

export function factsOf({
  blocked,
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
    blocked && "blocked",
    holdsBadLesson({ findings }) && "bad lesson",
    // The scan speaks of dangers alone, and a skill with any finding is not "safe" to a reader.
    (verdict !== "safe" || findings.length === 0) && verdict,
    findings.length > 0 && counted(findings.length, "finding"),
    state,
    modified && "modified",
    pinned && "pinned",
    external && "external",
    lastUsedAt && `last used ${day(lastUsedAt)}`,
    lastChange &&
      !lastChange.onlyMoved &&
      `last changed by ${ACTORS.get(lastChange.by) ?? lastChange.by}, ${day(lastChange.at)}`,
  ].filter((fact) => typeof fact === "string");
}

export function originOf({ origin }: { origin: string }): string {
  if (origin === "background_review") return "background review";
  return origin === "assistant_tool" || origin === "foreground" ? "conversation" : origin;
}

/** `left` says which bad skills Tidy may not touch. */
export function nothingToTidy(left: string[], separator: string): string {
  if (left.length === 0) return "Nothing to tidy: no skill holds a bad lesson or is dangerous.";
  return ["Tidy can archive nothing.", ...left].join(separator);
}

export interface Fixed {
  file: string;
  how: "removed" | "rewritten";
  /** The lesson, as an excerpt. */
  words: string;
}

export function fixedLine({ file, how, words }: Fixed): string {
  const name = join(basename(dirname(file)), basename(file));
  return how === "removed" ? `Removed “${words}” from ${name}.` : `Rewrote “${words}” as a condition in ${name}.`;
}
