import type { Span } from "../markdown/lines";
import type { Page } from "../markdown/page";
import { matchesOf } from "../markdown/search";
import { CLAUSE_BREAK, sentencesOf, whole, type Sentence } from "../markdown/sentence";
import { everywhere } from "../markdown/wording";
import { says } from "../phrases";

/** A clause's place in the file, and its words as the rules read them. */
export interface Clause extends Span {
  words: string;
}

/** A lesson's sentence, cut into the clauses before the lesson, its own, and those after it. */
export interface Anatomy {
  sentence: Sentence;
  next: Sentence | undefined;
  before: Clause[];
  own: Clause[];
  after: Clause[];
}

const BREAKS = new RegExp(`${CLAUSE_BREAK.source}|[()、]`, "g");
const VERDICTS = everywhere(says.verdict);

export function clausesOf(sentence: Sentence): Clause[] {
  const { words } = sentence;
  const clauses: Clause[] = [];
  let from = 0;
  for (const { index, 0: mark } of [...matchesOf(BREAKS, words), { index: words.length, 0: "" }]) {
    const piece = words.slice(from, index);
    const start = from + piece.length - piece.trimStart().length;
    const end = from + piece.replace(/[\s.。;!]{1,8}$/, "").length;
    if (end > start) clauses.push({ ...sentence.locate({ start, end }), words: words.slice(start, end) });
    from = index + mark.length;
  }
  return clauses;
}

export function anatomyOf(page: Page, lesson: Span): Anatomy | undefined {
  const block = page.blockAt(lesson.start);
  const sentences = block ? sentencesOf(page, block) : [];
  const at = sentences.findIndex((sentence) => lesson.start < sentence.locate(whole(sentence)).end);
  const sentence = sentences[at];
  if (!sentence) return undefined;
  const clauses = clausesOf(sentence);
  const own = clauses.filter(({ start, end }) => start < lesson.end && end > lesson.start);
  const before = clauses.filter(({ end }) => end <= lesson.start);
  const after = clauses.filter(({ start }) => start >= lesson.end);
  return own.length > 0 ? { sentence, next: sentences[at + 1], before, own, after } : undefined;
}

/** Whether a clause holds a rule or a second statement, which no fix of a lesson may touch. */
export function saysMore({ words }: Clause): boolean {
  const withoutVerdict = words.replace(VERDICTS, "");
  return says.joins.test(words) || (says.standingRule.test(withoutVerdict) && !says.bareRefusal.test(words));
}

/** "Do not use it." after a lesson is part of it. */
export function isRefusal(sentence: Sentence): boolean {
  return says.bareRefusal.test(sentence.words);
}
