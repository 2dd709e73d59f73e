import { familyOf, isSuspicion, type Finding, type Severity } from "../finding";
import { plainOf } from "../markdown/plain";

export interface CustomRule {
  id: string;
  message?: string | undefined;
  severity: Severity;
  /** Global. Matched against the text as `plainOf` reads it. */
  phrases: RegExp[];
  /** Global. Matched against the text as it is written. */
  patterns: RegExp[];
}

/** Allows the findings that meet all of its conditions. */
export interface Exception {
  rule?: string;
  /** As `comparable` gives it. */
  text?: string;
  skill?: string;
  /** The rules that it never allows, whatever its conditions. */
  except?: (rule: string) => boolean;
}

/** The user's blacklist.yaml, ready to apply. */
export interface Blacklist {
  /** By rule id, or by family as in `lesson/*`. */
  severity: ReadonlyMap<string, Severity | "off">;
  rules: readonly CustomRule[];
  allow: readonly Exception[];
  blockedSkills: readonly string[];
}

export const EMPTY_BLACKLIST: Blacklist = { severity: new Map(), rules: [], allow: [], blockedSkills: [] };

export function comparable(text: string): string {
  return plainOf(text).text.replaceAll("`", "").toLowerCase();
}

/** Whether the blacklist's name for a skill is one of these. Case never matters. */
export function isAmong(skill: string, names: readonly (string | undefined)[]): boolean {
  return names.some((name) => name?.toLowerCase() === skill.toLowerCase());
}

/** `names` are those that one skill goes by: its folder's and its frontmatter's. */
export function isBlocked({ blockedSkills }: Blacklist, names: readonly (string | undefined)[]): boolean {
  return blockedSkills.some((blocked) => isAmong(blocked, names));
}

/** The finding with the severity that the user chose, or nothing if they turned its rule off. A suspicion stays one. */
export function graded(found: Finding, { severity }: Blacklist): Finding | undefined {
  const chosen = severity.get(found.rule) ?? severity.get(familyOf(found.rule));
  if (chosen === undefined || (chosen !== "off" && isSuspicion(found))) return found;
  return chosen === "off" ? undefined : { ...found, severity: chosen };
}

/** Whether a rule's id is the one named, or in the family named, as in `lesson/*`. */
function covers(named: string, rule: string): boolean {
  return named === rule || (named.endsWith("/*") && rule.startsWith(named.slice(0, -1)));
}

export function isAllowed(
  { allow }: Blacklist,
  rule: string,
  text: () => string,
  skills: readonly (string | undefined)[],
): boolean {
  return allow.some(
    (exception) =>
      !exception.except?.(rule) &&
      (exception.rule === undefined || covers(exception.rule, rule)) &&
      (exception.skill === undefined || isAmong(exception.skill, skills)) &&
      (exception.text === undefined || comparable(text()).includes(exception.text)),
  );
}
