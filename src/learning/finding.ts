import { RULES, type RuleId, type Severity } from "./catalogue";
import type { Span } from "./markdown/lines";

export interface Edit extends Span {
  text: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

/** The id under which one of the user's own rules reports. */
export type CustomRuleId = `blacklist/custom/${string}`;

export interface Finding extends Span {
  rule: RuleId | CustomRuleId;
  severity: Severity;
  message: string;
  /** How the machine contradicts a lesson. The message opens with it. */
  evidence?: string;
  /** A repair that only the rule could work out. */
  fix?: Fix;
}

export function finding(rule: RuleId, { start, end }: Span, message?: string, more?: Partial<Finding>): Finding {
  const { severity, why, instead } = RULES[rule];
  return { rule, severity, start, end, message: message ?? `${why} ${instead}`, ...more };
}

/** Whether a rule is the user's own, from the blacklist file, rather than built in. */
export function isCustom(rule: string): rule is CustomRuleId {
  return rule.startsWith("blacklist/custom/");
}

/** The user's words are in force for these, so no comment in the checked file can silence them. */
export function isUsersOwn({ rule }: Pick<Finding, "rule">): boolean {
  return isCustom(rule) || rule === "blacklist/blocked-skill";
}

export function replacing({ start, end }: Span, text: string, title: string): Pick<Finding, "fix"> {
  return { fix: { title, edits: [{ start, end, text }] } };
}
