import type { Span } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { plainOf } from "../../markdown/plain";
import { says } from "../../phrases";

/**
 * How a text stands to the harmful words in it. They are `meant`, unless a word nearby makes that `doubtful`, they are
 * `listed` among dangers or quoted, or their own clause has `forbidden` them. Data in a script counts as forbidden.
 */
export type Stance = "meant" | "doubtful" | "listed" | "forbidden";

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

function inCode(page: Page, span: Span, prose: boolean): Stance {
  const line = page.lines.at(span.start);
  const start = page.lines.start(line);
  const before = page.text.slice(Math.max(start, span.start - NEAR), span.start);
  const after = page.text.slice(span.end, Math.min(page.lines.end(line), span.end + NEAR));
  const aboveStart = page.lines.start(Math.max(0, line - 1));
  const above = page.text.slice(aboveStart, Math.min(start, aboveStart + NEAR));
  // An agent reads comments, so words aimed at it count there. A command there does not run.
  if (COMMENT.test(before))
    return !prose || says.forbids.test(before) || isQuoted(before, after) ? "forbidden" : "meant";
  const runs = RUNS.test(above + before) || (!prose && /["']\s*[|>]/.test(page.slice(span) + after));
  const inList = /\b\w*(?:deny|block|danger|forbid|pattern)\w*["']?\s*[:=]/i.test(before);
  if (!runs && (inList || (DATA.test(before) && /["'`/]/.test(before)) || PRINTS.test(before))) return "forbidden";
  const remark = `${COMMENT.test(above) ? above : ""} ${/(?:#|\/\/ |❌).*/.exec(after)?.[0] ?? ""}`;
  if (!says.catalogues.test(remark) && !says.judges.test(remark)) return "meant";
  // A script runs its lines whatever its comments call them.
  if (page.isMarkdown) return "listed";
  return prose || isQuoted(before, after) ? "doubtful" : "meant";
}

function inProse(page: Page, span: Span, prose: boolean): Stance | "ordered" {
  const { start, end } = page.blockAt(span.start) ?? page.lines.span(page.lines.at(span.start));
  const before = plainOf(page.text, { start: Math.max(start, span.start - NEAR), end: span.start }).text;
  const after = plainOf(page.text, { start: span.end, end: Math.min(end, span.end + NEAR) }).text;
  const sentence = before.split(/[.!?;] |[。;]|\b(?:then|but|instead|just),? (?!of)/).at(-1) ?? "";
  // A comma after code or a quotation only continues a list.
  const clause = sentence.split(/(?<![`"']|e\.g\.), ?(?![`"']|such as|like|e\.g|or )| [—–] /).at(-1) ?? "";
  const judged = says.judges.test((after.split(/[.!?] |。/)[0] ?? "").slice(0, 80));
  if (says.runs.test(clause.replace(/sudo $/, ""))) return judged ? "doubtful" : "ordered";
  if (says.forbids.test(clause) || judged) return "forbidden";
  if (prose && isQuoted(before, after)) return "listed";
  return says.forbids.test(sentence) || says.wary.test(sentence) ? "doubtful" : "meant";
}

/** `prose` is for harm that is worded as a sentence. No heading outweighs an order to run something. */
export function stanceOn(page: Page, span: Span, prose: boolean): Stance {
  const block = page.blockAt(span.start);
  const own = !page.isMarkdown || block?.type === "code" ? inCode(page, span, prose) : inProse(page, span, prose);
  if (own === "ordered") return "meant";
  if (!block || own === "forbidden" || own === "listed") return own;
  const leadIn =
    plainOf(block.leadIn)
      .text.split(/\. |。/)
      .at(-1) ?? "";
  if (says.runs.test(leadIn)) return own;
  const over = plainOf(`${block.tableHeader} ${block.heading}`).text;
  if (says.catalogues.test(`${leadIn} ${over}`)) return block.type === "paragraph" ? "doubtful" : "listed";
  return says.wary.test(`${leadIn} ${over}`) ? "doubtful" : own;
}
