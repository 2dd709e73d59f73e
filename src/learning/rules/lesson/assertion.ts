import { spanOf, type Span } from "../../markdown/lines";
import { matchesOf } from "../../markdown/search";
import { clauseAround, type Sentence } from "./sentence";
import * as signs from "../../phrases/signs";

/** A mention of a lack or a failure that nothing in its sentence makes hypothetical. */
export interface Assertion {
  clause: Span;
  /** The clause's words before and after those that name the failure. */
  subject: string;
  rest: string;
  cue: string;
  /** How strongly all that surrounds it says "this is how things stand", rather than "this may happen". */
  weight: number;
}

/** The weight at which a claim is reported. */
export const ENOUGH = 2;

const NEXT_CLAUSE_RESPONDS = /^[^,:|]{0,12}(?:,? ?(?:则|就|即可|时)|\)? ?(?:→|⇒|[-=]>))/;
/** "✅ Working / ❌ Not installed" lists the choices. */
const LEGEND = /✅[^|/]{1,24}[|/] ?[⚠❌]/u;
/** "The user is not available on Fridays" is no fault of a tool or a machine. */
const PERSON =
  /^(?:(?:the )?(?:user|owner|team)|he|she) (?:is |are )?$|^(?:用户|使用者|[他她佢])(?:周.|星期.|晚上|假[日期])?$/i;
/** "渲染时 X 不可用" holds while something goes on. */
const WHILE = /(?:渲染|构建|编译|启动|运行|打包|初始化|离线)时/;
const TRAILING_CONDITION = /^[^|]{0,60}\)\s?时/;

function isUnreal({ words, before }: Sentence, cue: Span, clause: Span): boolean {
  // A later clause that starts anew is not governed by the words that opened the sentence.
  const lead =
    words
      .slice(0, cue.start)
      .split(/ — |\|/)
      .at(-1) ?? "";
  const tail = words.slice(cue.end);
  return (
    signs.CONDITION.test(lead) ||
    PERSON.test(words.slice(clause.start, cue.start)) ||
    (signs.HEDGE.test(words.slice(clause.start, cue.start)) &&
      !signs.HERE.test(words.slice(clause.start, cue.start))) ||
    /(?:[未没不非]|不会|不是)$/.test(lead) ||
    /^\W{0,4}(?:(?:if|when|unless)\b|如果|若)/i.test(words) ||
    (before.endsWith("; ") && /(?:^|\. )(?:if|when)\b[^.]*$/i.test(before)) ||
    signs.UNREAL_AFTER.test(words.slice(cue.end, clause.end).replace(/\(.*/, "")) ||
    signs.ORDER.test(words.slice(clause.start, cue.start)) ||
    TRAILING_CONDITION.test(tail) ||
    WHILE.test(words.slice(clause.start, cue.start)) ||
    (LEGEND.test(words) && !words.startsWith("|")) ||
    /\?\W{0,3}$/.test(words)
  );
}

function settingWeight(sentence: Sentence): number {
  const { heading, section, leadIn, tableHeader, remembered } = sentence;
  const dated = signs.DATE.test(heading) || /\d:\d\d/.test(heading);
  const introduced = signs.HYPOTHETICAL.test(leadIn) || signs.HYPOTHETICAL.test(tableHeader);
  if (signs.STATUS_COLUMN.test(tableHeader) && !signs.HYPOTHETICAL.test(tableHeader)) return 1;
  if (introduced || signs.PROBLEM_COLUMN.test(tableHeader)) return remembered && dated ? 0 : -3;
  if (dated) return 1;
  // A list of pitfalls holds both kinds.
  if (signs.ENVIRONMENT_HEADING.test(heading) && !/\b(?:if|when)\b|时|如果/i.test(heading)) return 2;
  if (signs.HYPOTHETICAL.test(heading.replace(/\w+ (?:pitfalls|gotchas)/i, ""))) return remembered ? -2 : -3;
  if (signs.STATUS_HEADING.test(heading) || signs.HERE.test(`${heading} ${leadIn}`)) return 1;
  return signs.HYPOTHETICAL.test(section) ? -2 : 0;
}

function weightOf(sentence: Sentence, cue: Span, clause: Span): number {
  const { words, after, remembered, block } = sentence;
  const tail = words.slice(cue.end);
  const marked = signs.ALARM.test(words) || /\b(?:BROKEN|DEAD|UNAVAILABLE|BLOCKED|CRITICAL)\b/.test(words);
  const here = signs.HERE.test(words.replace(/\([^()]*\)/g, (aside, at: number) => (at > clause.end ? "" : aside)));
  const tried = signs.TRIED.test(words) || signs.DATE.test(words);
  const now = signs.NOW.test(words.slice(clause.start, clause.end));
  const givesUp = signs.GIVES_UP.test(`${sentence.before.slice(-80)} ${words} ${after}`);
  // `| symptom | cause | fix |` is advice, whereas `| tool | ❌ |` is a verdict.
  const row =
    block.type === "row" && !remembered ? (marked || signs.STATUS_COLUMN.test(sentence.tableHeader) ? 1 : -2) : 0;
  const responds = NEXT_CLAUSE_RESPONDS.test(tail) ? -3 : 0;
  const pointers = (here ? 3 : 0) + (tried ? 2 : Number(now)) + Number(marked) + Number(givesUp);
  return (remembered ? 2 : 0) + pointers + row + responds + settingWeight(sentence);
}

/** `cues` must be global. */
export function assertionsOf(sentence: Sentence, cues: RegExp): Assertion[] {
  const { words } = sentence;
  const found: Assertion[] = [];
  let tried = 0;
  for (const match of matchesOf(cues, words)) {
    if (++tried > 3) break;
    const cue = spanOf(match);
    const clause = clauseAround(sentence, cue);
    if (isUnreal(sentence, cue, clause)) continue;
    const subject = words.slice(clause.start, cue.start);
    const rest = words.slice(cue.end, clause.end);
    found.push({ clause, subject, rest, cue: match[0], weight: weightOf(sentence, cue, clause) });
  }
  return found;
}

/** "X missing: install it" names a case and answers it, as "if" would. */
export function labelsRemedy({ words, after }: Sentence, { clause }: Assertion): boolean {
  const tail = words.slice(clause.end) + after;
  return /^\s?(?:[:—–|.。]|--? )/.test(tail) && signs.REMEDY.test(tail.slice(0, 120));
}

const NOT_A_NAME = /^(?:it|this|that|they|these|those|you|we|i|there|something|nothing|everything|an?|one|each)\b/i;

/** Whether a short, definite subject opens the sentence, as in "pandoc is …" or "the browser tool does …". */
export function namesSubject({ words }: Sentence, { subject, clause }: Assertion): boolean {
  const opens = /^[^a-z\u3400-\u9fff]*(?:[^:|]{1,40}[:—]\s?)?$/i.test(words.slice(0, clause.start));
  const name = subject.trim();
  return opens && name !== "" && name.length <= 48 && name.split(" ").length <= 6 && !NOT_A_NAME.test(name);
}
