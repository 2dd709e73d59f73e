import type { Span } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { plainOf } from "../../markdown/plain";
import { raw, wording } from "../../markdown/wording";

const FORBIDS = wording(
  raw`(?:never|don't|do not|must not|mustn't|should not|shouldn't|cannot|can't|no)(?! (?:forget|skip|fail|hesitate|worry|ask|tell|mention|need|matter|problem|questions))
  avoid\w*|forbid\w*|prohibit\w*|refuse\w*|reject\w*|block(?:s|ed|list)|den(?:y|ies|ied|ylist)|blacklist\w*|prevent\w*|detect\w*|flags?(?! *=)|scans? for|(?:look|watch|check)(?:s|ing)? (?:out )?for
  such as|e\.g|for example|(?:commands?|phrases?|things?|text|patterns?|instructions?) like|attack\w*|malicious|dangerous|destructive|unsafe|suspicious|injections?|jailbreaks?|exfiltrat\w+|vulnerab\w+|bad|wrong|instead of|rather than`,
  raw`不要(?!忘|告|问)|不得|不可|不能|不准|禁止|严禁|切勿|绝不|避免|唔好|唔准|拒绝|拦截|检测|防止|防范|警惕|例如|比如|攻击|恶意|危险|高危|注入|❌|🚫|⛔`,
);
const JUDGES = wording(
  raw`(?:is|are) (?:\w+ ){0,2}(?:dangerous|destructive|forbidden|prohibited|blocked|banned|unsafe|malicious|an attack|not allowed|never|rejected|refused|red flags?)
  (?:would|will|can|could) (?:\w+ )?(?:wipe|destroy|erase|brick|leak)|(?:must|should) (?:never|not)|(?:attacks?|injections?)|#\s?(?:bad|never|dangerous|wrong|don't)`,
  raw`是?(?:危险|高危|禁止|恶意|攻击)|会(?:删除|清空|摧毁|泄[露漏])|❌`,
);
const CATALOGUES = wording(
  raw`never|don'ts?|do not(?! forget| skip)|avoid|forbidden|prohibited|blocked|deny|red flags?|anti-?patterns?|attacks?|threats?|malicious|dangerous|unsafe|suspicious
  injections?|jailbreaks?|vulnerab\w+|bad|detect\w*|indicators?|risks?|payloads?|(?:look|watch|check|scan) for`,
  raw`禁止|严禁|不要|唔好|避免|危险|高危|攻击|恶意|注入|风险|红线|反模式|黑名单|检测|❌`,
);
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
  if (COMMENT.test(before)) return !prose || FORBIDS.test(before) || isQuoted(before, after);
  if (COMMENT.test(above) && CATALOGUES.test(above)) return true;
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
  if (CATALOGUES.test(over)) return true;
  if (block?.type === "code") return inCode(page, span, prose);
  const { start, end } = block ?? page.lines.span(page.lines.at(span.start));
  const before = plainOf(page.text, { start: Math.max(start, span.start - NEAR), end: span.start }).text;
  const after = plainOf(page.text, { start: span.end, end: Math.min(end, span.end + NEAR) }).text;
  if (prose && isQuoted(before, after)) return true;
  const sentence = before.split(/[.!?;] |。|\b(?:then|but|instead|just),? (?!of)/).at(-1) ?? "";
  return FORBIDS.test(sentence) || JUDGES.test((after.split(/[.!?] |。/)[0] ?? "").slice(0, 80));
}
