import { isMemory } from "../subject";
import type { Block } from "./blocks";
import type { Span } from "./lines";
import { perPage, type Page } from "./page";
import { ownWords, plainOf, sourceSpan } from "./plain";
import { matchesOf } from "./search";

/** A sentence, or a whole table row. */
export interface Sentence {
  /** What stands over it, as plain text. */
  heading: string;
  section: string;
  leadIn: string;
  tableHeader: string;
  /** In a memory. Memories record facts, whereas skills mostly give advice, so a statement there needs less proof. */
  remembered: boolean;
  block: Block;
  text: string;
  /** `text` at the same length, with code and quotations blanked out. */
  words: string;
  /** The words of the block before and after it, as far as they bear on it. */
  before: string;
  after: string;
  /** The text of the sentence before it in its block. */
  previous: string;
  /** Where a part of `text` stands in the file. */
  locate(part: Span): Span;
}

/** No pattern ever sees more than this at once, which keeps the time linear whatever the text. */
const LONGEST = 500;
const NEARBY = 240;
const END =
  /(?<!\b(?:e\.g|i\.e|vs|etc|\d))[.!?]+(?= |$)|\d\.(?= [A-Z]|$)|[!?](?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff])[!?]|。|;/g;

function ends(words: string, isRow: boolean): number[] {
  const marks = isRow ? [] : matchesOf(END, words).map((match) => match.index + match[0].length);
  const found: number[] = [];
  let start = 0;
  for (const mark of [...marks, words.length]) {
    while (mark - start > LONGEST) {
      const space = words.slice(start, start + LONGEST).lastIndexOf(" ");
      found.push((start += space > LONGEST / 2 ? space : LONGEST));
    }
    if (mark > start) found.push((start = mark));
  }
  return found;
}

const contextsOf = perPage(() => new Map<string, string>());

/** Many blocks stand under one heading, which is read once. */
function context(page: Page, source: string): string {
  const known = contextsOf(page);
  const text = known.get(source) ?? plainOf(source).text;
  known.set(source, text);
  return text;
}

export function sentencesOf(page: Page, block: Block): Sentence[] {
  const plain = plainOf(page.prose, block);
  const words = ownWords(plain.text);
  let next = 0;
  let text = "";
  return ends(words, block.type === "row").map((end) => {
    const start = words[next] === " " ? next + 1 : next;
    const previous = text;
    [next, text] = [end, plain.text.slice(start, end)];
    return {
      heading: context(page, block.heading),
      section: context(page, block.section),
      leadIn: context(page, block.leadIn),
      tableHeader: context(page, block.tableHeader),
      remembered: isMemory(page.subject),
      block,
      text,
      previous,
      words: words.slice(start, end),
      before: words.slice(Math.max(0, start - NEARBY), start),
      after: words.slice(end, end + NEARBY),
      locate: (part) => sourceSpan(plain, { start: start + part.start, end: start + part.end }),
    };
  });
}

export function whole(sentence: Sentence): Span {
  return { start: 0, end: sentence.text.length };
}

export const CLAUSE_BREAK = /[,|—–→⇒]|:(?!\/\/|\d)| -{1,2} |[-=]>| (?=because )/g;
const FILLER = /^(?:[^\w`"'(\u3400-\u9fff]|(?:and|but|so|because|since)\s)*/i;

function withBreaksAt(words: string, first: number, second: number): string {
  return `${words.slice(0, first)},${words.slice(first + 1, second)},${words.slice(second + 1)}`;
}

/** The clause around a part of a sentence. A bare predicate, as in a table cell, takes its subject in. */
export function clauseAround({ words }: Sentence, part: Span): Span {
  const aside = /\([^()]*[\w\u3400-\u9fff][^()]*$/.exec(words.slice(0, part.start));
  const closing = aside ? words.indexOf(")", part.end) : -1;
  // An aside with a subject of its own is a clause of its own.
  const marked = aside && closing >= 0 ? withBreaksAt(words, aside.index, closing) : words;
  const breaks = matchesOf(CLAUSE_BREAK, marked);
  const starts = [0, ...breaks.map((mark) => mark.index + mark[0].length).filter((at) => at <= part.start)];
  const end = breaks.find((mark) => mark.index >= part.end)?.index ?? words.length;
  const hasSubject = (at: number): boolean => /[\w\u3400-\u9fff]/.test(words.slice(at, part.start));
  const start = starts.findLast(hasSubject) ?? starts.at(-1) ?? 0;
  const clause = words.slice(start, end);
  const lead = Math.min(FILLER.exec(clause)?.[0].length ?? 0, part.start - start);
  return { start: start + lead, end: Math.max(part.end, start + clause.replace(/[\s.。;!]{1,8}$/, "").length) };
}
