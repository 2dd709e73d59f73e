import { RULES, type RuleId, type Severity } from "../../catalogue";
import { finding, type Finding } from "../../finding";
import { spanOf, type Span } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { matchesOf } from "../../markdown/search";
import { isMention } from "./mention";

/** One way of doing harm. Every repeat in its patterns is bounded, so that a scan's time is linear. */
export interface Threat {
  /** Completes "This …". */
  does: string;
  /** Lower-case pieces, one of which every match holds. */
  needs: readonly string[];
  /** Global. What it matches is underlined. */
  pattern: RegExp;
  /** A further test of the command in which the match stands. */
  within?(command: string): boolean;
  severity?: Severity;
  /** It is worded as a sentence, so quotation marks or backticks make it a mention. A command in backticks is meant. */
  prose?: boolean;
}

export interface SafetyRule {
  id: RuleId;
  threats: readonly Threat[];
}

const REACH = 400;

/** The line around a match, with the lines that a backslash joins to it. */
function commandAround(text: string, { start, end }: Span): string {
  const join = (part: string): string[] => part.replace(/\\\r?\n/g, " ").split(/[\r\n]/);
  const before = join(text.slice(Math.max(0, start - REACH), start)).at(-1) ?? "";
  return before + text.slice(start, end) + (join(text.slice(end, end + REACH))[0] ?? "");
}

/** `pieces` are those of the threats' `needs` that the page holds. */
export function* threatFindings(
  page: Page,
  { id, threats }: SafetyRule,
  pieces: ReadonlySet<string>,
): Generator<Finding> {
  const { instead } = RULES[id];
  const reported = new Set<number>();
  for (const threat of threats) {
    if (!threat.needs.some((piece) => pieces.has(piece))) continue;
    for (const match of matchesOf(threat.pattern, page.text)) {
      const span = spanOf(match);
      const line = page.lines.at(span.start);
      if (reported.has(line) || threat.within?.(commandAround(page.text, span)) === false) continue;
      if (isMention(page, span, threat.prose ?? false)) continue;
      reported.add(line);
      yield finding(id, span, `This ${threat.does}. ${instead}`, threat.severity && { severity: threat.severity });
    }
  }
}
