import type { Evidence } from "./claims/claim";
import type { Span } from "./markdown/lines";
import { t } from "../text/l10n";

export type Severity = "error" | "warning" | "info";

export interface Edit extends Span {
  text: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Finding extends Span {
  rule: string;
  severity: Severity;
  message: string;
  /** The message opens with the words that it is about. */
  quotes?: boolean;
  /** The names of the signals that decided it. */
  signals?: string[];
  /** What was seen that decides a lesson. The message tells of it. */
  evidence?: Evidence;
  /** The sentences that a finding for a whole section stands for. */
  parts?: Span[];
  /** A repair that the check worked out on its way. */
  fix?: Fix;
}

/** Whether a rule is the user's own, from the blacklist file, rather than built in. */
export function isCustom(rule: string): boolean {
  return rule.startsWith("blacklist/custom/");
}

/** The name that covers a rule's whole family, as in `lesson/*`. */
export function familyOf(rule: string): string {
  return rule.replace(/\/.*/, "/*");
}

/** Whether a rule is about a claim that something is missing or broken. */
export function isWriteOff(rule: string): boolean {
  return rule === "lesson/environment-failure" || rule === "lesson/negative-tool-claim";
}

/** The user's words are in force for these, so no comment in the checked file can silence them. */
export function isUsersOwn({ rule }: Pick<Finding, "rule">): boolean {
  return isCustom(rule) || rule === "blacklist/blocked-skill";
}

/** Whoever wrote a danger can write a comment too, so only the user's blacklist silences a safety error. */
export function canBeSuppressed(found: Pick<Finding, "rule" | "severity">): boolean {
  return !isUsersOwn(found) && !(found.rule.startsWith("safety/") && found.severity === "error");
}

/** A lesson that the patterns cannot decide. One that they are sure of is a warning. */
export function isSuspicion({ rule, severity }: Pick<Finding, "rule" | "severity">): boolean {
  return severity === "info" && rule.startsWith("lesson/");
}

export function inserting(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function replacing({ start, end }: Span, text: string, title: string): Fix {
  return { title, edits: [{ start, end, text }] };
}

/** Adds to a message the word that was probably meant, and offers that as the fix. */
export function misspelt(word: Span, message: string, meant: string): Pick<Finding, "message" | "fix"> {
  return {
    message: `${message} ${t('Did you mean "{meant}"?', { meant })}`,
    fix: replacing(word, meant, t('Change to "{meant}"', { meant })),
  };
}

/** A list of the one fix that makes a change, or of none where there is no change to make. */
export function titled(title: string, change: Edit | Edit[] = []): Fix[] {
  const edits = [change].flat();
  return edits.length > 0 ? [{ title, edits }] : [];
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const backwards = edits.toSorted((a, b) => b.start - a.start);
  return backwards.reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}
