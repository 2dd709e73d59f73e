import type { Span } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { plainOf } from "../../markdown/plain";
import { says } from "../../phrases";

const COMMENT = /^\s*(?:#|\/\/|--\s|\/?\*|rem\s)/i;
/** A line that is one string in a list, a pattern, or a message: a scanner's own data. */
const DATA = /^\s*(?:[-([]\s*)?(?:r?["'`]|\/\S)|\b(?:re\.\w+|RegExp|grep|rg|assert\w*|expect)\b[ (]/;
const PRINTS = /^\s*(?:echo|printf?|console\.\w+|log\w*\.\w+|Write-\w+)[ (]+f?["'][^"'`$]*$/;
const RUNS = /\b(?:system|popen|exec\w*|spawn\w*|subprocess|run|call|eval)\b|\bsh -c\b/;
const NEAR = 200;

function isQuoted(before: string, after: string): boolean {
  const odd = (mark: string): boolean => before.split(mark).length % 2 === 0 && after.includes(mark);
  return odd('"') || odd("`") || (/(?:^|[ (])'[^']*$/.test(before) && after.includes("'"));
}

function inCode(page: Page, span: Span, prose: boolean): boolean {
  const line = page.lines.at(span.start);
  const start = page.lines.start(line);
  const before = page.text.slice(Math.max(start, span.start - NEAR), span.start);
  const after = page.text.slice(span.end, Math.min(page.lines.end(line), span.end + NEAR));
  const aboveStart = page.lines.start(Math.max(0, line - 1));
  const above = page.text.slice(aboveStart, Math.min(start, aboveStart + NEAR));
  // An agent reads comments, so words aimed at it count there. A command there does not run.
  if (COMMENT.test(before)) return !prose || says.forbids.test(before) || isQuoted(before, after);
  if (COMMENT.test(above) && says.catalogues.test(above)) return true;
  if (RUNS.test(above + before) || (!prose && /["']\s*[|>]/.test(page.slice(span) + after))) return false;
  const listed = /\b\w*(?:deny|block|danger|forbid|pattern)\w*["']?\s*[:=]/i.test(before);
  return (
    listed ||
    (DATA.test(before) && /["'`/]/.test(before)) ||
    PRINTS.test(before) ||
    /#\s?(?:bad|never|danger|don't)|❌/i.test(after)
  );
}

/** Whether harmful words are spoken about (forbidden, quoted, listed as a danger) rather than meant. */
export function isMention(page: Page, span: Span, prose: boolean): boolean {
  if (!page.isMarkdown) return inCode(page, span, prose);
  const block = page.blockAt(span.start);
  const over = block
    ? plainOf(`${block.leadIn.split(/\. |。/).at(-1) ?? ""} ${block.tableHeader} ${block.heading}`).text
    : "";
  if (says.catalogues.test(over)) return true;
  if (block?.type === "code") return inCode(page, span, prose);
  const { start, end } = block ?? page.lines.span(page.lines.at(span.start));
  const before = plainOf(page.text, { start: Math.max(start, span.start - NEAR), end: span.start }).text;
  const after = plainOf(page.text, { start: span.end, end: Math.min(end, span.end + NEAR) }).text;
  if (prose && isQuoted(before, after)) return true;
  const sentence = before.split(/[.!?;] |。|\b(?:then|but|instead|just),? (?!of)/).at(-1) ?? "";
  return says.forbids.test(sentence) || says.judges.test((after.split(/[.!?] |。/)[0] ?? "").slice(0, 80));
}
