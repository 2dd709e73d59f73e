import { markedSpan } from "../../text/mark";
import { graded, isAllowed, type Blacklist } from "../blacklist/blacklist";
import type { Finding } from "../finding";
import { skillNames } from "../markdown/frontmatter";
import { Page } from "../markdown/page";
import { quotation } from "../rules/lesson/rule";
import type { Subject } from "../subject";
import { suppressionsOf } from "../suppression";
import { isLack, type SavedClaim } from "./claim";

/** The sentence that makes a claim, as an excerpt. Undefined if the user has suppressed or allowed it, or turned its rule off. */
export function sentenceAround(
  { text, subject }: { text: string; subject: Subject },
  claim: SavedClaim,
  blacklist: Blacklist,
): string | undefined {
  const span = markedSpan(text, claim.mark);
  if (!span) return undefined;
  const page = new Page(text, subject);
  const rule = isLack(claim) ? "lesson/environment-failure" : "lesson/negative-tool-claim";
  const found: Finding = { ...span, rule, severity: "warning", message: "" };
  const line = (): string => page.lines.get(page.lines.at(span.start));
  const isWanted = !graded(found, blacklist) || isAllowed(blacklist, rule, line, skillNames(page));
  return isWanted || suppressionsOf(page)(found) ? undefined : quotation(page, span);
}
