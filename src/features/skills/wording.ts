import { basename, dirname, join } from "node:path";
import type { Provenance } from "../../agents/skills/contracts";
import type { Skill } from "../../agents/skills/inventory";
import { verdictText, type Verdict } from "../../learning/rules/safety/verdict";
import { localDay } from "../../text/days";
import { counted } from "../../text/counted";
import type { Flag } from "./survey";
import { t } from "../../text/l10n";

// How the command and the editor both describe skills and staged writes.

export interface ListedSkill extends Skill {
  findings: Flag[];
  /** The blacklist keeps agents from loading it. */
  blocked: boolean;
  /** Absent for an archived skill, which no agent loads. */
  verdict?: Verdict | undefined;
}

export function provenanceTitles(): Record<Provenance, string> {
  return { "agent-created": t("Agent-created"), user: t("Yours"), hub: t("From the hub"), bundled: t("Bundled") };
}

export function stateText(state: string): string {
  if (state === "active") return t("active");
  if (state === "stale") return t("stale");
  return state === "archived" ? t("archived") : state;
}

function changeText({ by, at }: { by: string; at: number }): string {
  const facts = { by, day: localDay(at) };
  if (by === "curator") return t("last changed by the curator or background review, {day}", facts);
  if (by === "agent") return t("last changed by the agent, {day}", facts);
  return by === "user" ? t("last changed by you, {day}", facts) : t("last changed by {by}, {day}", facts);
}

function holdsBadLesson({ findings }: Pick<ListedSkill, "findings">): boolean {
  return findings.some(({ rule }) => rule.startsWith("lesson/") || rule.startsWith("blacklist/custom/"));
}

export function needsTidying(skill: ListedSkill): boolean {
  return skill.verdict === "dangerous" || holdsBadLesson(skill);
}

/** `brief` leaves out what is true of most skills. */
export function factsOf(skill: ListedSkill, brief = false): string[] {
  const { blocked, state, verdict, findings, modified, pinned, external, lastUsedAt, lastChange } = skill;
  // The scan speaks of dangers alone, and a skill with any finding is not "safe" to a reader.
  const showsVerdict = verdict !== "safe" || (findings.length === 0 && !brief);
  return [
    blocked && t("blocked"),
    holdsBadLesson(skill) && t("bad lesson"),
    showsVerdict && verdict && verdictText(verdict),
    findings.length > 0 && counted(findings.length, "finding"),
    (state !== "active" || !brief) && stateText(state),
    modified && t("modified"),
    pinned && t("pinned"),
    external && t("external"),
    lastUsedAt && t("last used {day}", { day: localDay(lastUsedAt) }),
    lastChange && !lastChange.onlyMoved && changeText(lastChange),
  ].filter((fact) => typeof fact === "string");
}

export function originOf({ origin }: { origin: string }): string {
  if (origin === "background_review") return t("background review");
  return origin === "assistant_tool" || origin === "foreground" ? t("conversation") : origin;
}

/** `left` says which bad skills Tidy may not touch. */
export function nothingToTidy(left: string[], separator: string): string {
  if (left.length === 0) return t("Nothing to tidy: no skill holds a bad lesson or is dangerous.");
  return [t("Tidy can archive nothing."), ...left].join(separator);
}

export interface Fixed {
  file: string;
  how: "removed" | "rewritten";
  /** The lesson, as an excerpt. */
  words: string;
}

export function fixedLine({ file, how, words }: Fixed): string {
  const name = join(basename(dirname(file)), basename(file));
  return how === "removed"
    ? t("Removed “{words}” from {name}.", { words, name })
    : t("Rewrote “{words}” as a condition in {name}.", { words, name });
}
