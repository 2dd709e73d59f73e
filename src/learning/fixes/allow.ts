import { redact } from "../../text/redact";
import { isCustom, type Finding } from "../finding";
import type { Page } from "../markdown/page";

/** The narrowest exception that would allow a finding. It never copies a credential into the blacklist. */
export function exceptionFor(page: Page, found: Finding): { rule: string; text?: string; skill?: string } | undefined {
  const { rule } = found;
  const { skill } = page.subject;
  if (rule.startsWith("blacklist/") && !isCustom(rule)) return undefined;
  const text = page.slice(found).replace(/\s+/g, " ").slice(0, 200).trim();
  const quotable =
    /^(?:lesson|safety|blacklist)\//.test(rule) &&
    rule !== "safety/credential" &&
    /\p{L}/u.test(text) &&
    redact(text) === text;
  if (!quotable) return skill === undefined ? undefined : { rule, skill };
  // What is safe in one skill is not so in all, and the phrase of the user's own rule would undo that rule.
  if (rule.startsWith("lesson/")) return { rule, text };
  const line = page.lines.get(page.lines.at(found.start)).trim();
  const quoted = isCustom(rule) && line.length <= 200 && redact(line) === line ? line : text;
  return skill === undefined ? { rule, text: quoted } : { rule, text: quoted, skill };
}
