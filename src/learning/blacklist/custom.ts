import type { Finding } from "../finding";
import { spanOf, type Span } from "../markdown/lines";
import { plainOf, sourceSpan, type Plain } from "../markdown/plain";
import { escaped } from "../markdown/wording";
import { comparable, type CustomRule } from "./blacklist";
import { t } from "../../text/l10n";

/** A pattern sees this much at once, so that one which backtracks a little still takes linear time. */
export const WINDOW = 400;
const STEP = WINDOW / 2;

export function phrasePattern(phrase: string): RegExp {
  const text = comparable(phrase);
  const source = Array.from(text, escaped).join("`?");
  return new RegExp(`${/^\w/.test(text) ? "\\b" : ""}${source}${/\w$/.test(text) ? "\\b" : ""}`, "gi");
}

/** Each line, and each paragraph of several lines as one. */
function unitsOf(text: string): Plain[] {
  const paragraphs = [...text.matchAll(/[^\r\n]+(?:\r?\n[^\r\n]+)*/g)].filter(([match]) => match.includes("\n"));
  return [...text.matchAll(/[^\r\n]+/g), ...paragraphs].map((match) => plainOf(text, spanOf(match), "as written"));
}

function* matchesIn(unit: Plain, pattern: RegExp): Generator<Span> {
  for (let from = 0; from === 0 || from + STEP < unit.text.length; from += STEP) {
    const cutShort = from + WINDOW < unit.text.length;
    for (const match of unit.text.slice(from, from + WINDOW).matchAll(pattern)) {
      // The edge of a window is not the edge of a word or a line, and the window beside it sees what stands there.
      const atEdge = (from > 0 && match.index === 0) || (cutShort && match.index > STEP);
      if (match[0] && !atEdge) yield sourceSpan(unit, spanOf(match, from));
    }
  }
}

/** The user's rules hold everywhere in a text, in code and quotations too. */
export function* customFindings(text: string, rules: readonly CustomRule[]): Generator<Finding> {
  const plain = plainOf(rules.some(({ phrases }) => phrases.length > 0) ? text : "");
  const units = rules.some(({ patterns }) => patterns.length > 0) ? unitsOf(text) : [];
  for (const { id, message, severity, phrases, patterns } of rules) {
    const spans = [
      ...phrases.flatMap((phrase) => [...plain.text.matchAll(phrase)].map((match) => sourceSpan(plain, spanOf(match)))),
      ...patterns.flatMap((pattern) => units.flatMap((unit) => [...matchesIn(unit, pattern)])),
    ];
    let covered = 0;
    for (const span of spans.sort((a, b) => a.start - b.start || a.end - b.end)) {
      if (span.start < covered) continue;
      covered = span.end;
      yield {
        rule: `blacklist/custom/${id}`,
        severity,
        message: message ?? t("Your blacklist forbids this."),
        ...span,
      };
    }
  }
}
