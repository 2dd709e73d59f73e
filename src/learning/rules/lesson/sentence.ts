import type { Block } from "../../markdown/blocks";
import type { Span } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { ownWords, plainOf, sourceSpan, type Plain } from "../../markdown/plain";
import { matchesOf } from "../../markdown/search";

/** What stands over a sentence, as plain text. */
export interface Setting {
  heading: string;
  section: string;
  leadIn: string;
  tableHeader: string;
  /** In a memory. Memories record facts, whereas skills mostly give advice, so a statement there needs less proof. */
  remembered: boolean;
}

/** A sentence, or a whole table row. */
export interface Sentence extends Setting {
  block: Block;
  text: string;
  /** `text` at the same length, with code and quotations blanked out. */
  words: string;
  /** The words of the block before and after it, as far as they bear on it. */
  before: string;
  after: string;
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

export function sentencesOf(block: Block, plain: Plain, setting: Setting): Sentence[] {
  const words = ownWords(plain.text);
  const { heading, section, leadIn, tableHeader, remembered } = setting;
  let next = 0;
  return ends(words, block.type === "row").map((end) => {
    const start = words[next] === " " ? next + 1 : next;
    next = end;
    return {
      heading,
      section,
      leadIn,
      tableHeader,
      remembered,
      block,
      text: plain.text.slice(start, end),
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

/** The sentence of a page that holds an offset, without its setting. */
export function sentenceAt(page: Page, offset: number): Sentence | undefined {
  const block = page.blockAt(offset);
  const setting = { heading: "", section: "", leadIn: "", tableHeader: "", remembered: false };
  const sentences = block ? sentencesOf(block, plainOf(page.prose, block), setting) : [];
  return sentences.find((sentence) => offset < sentence.locate(whole(sentence)).end);
}

const CLAUSE_BREAK = /[,|—–→⇒]|:(?!\/\/|\d)| -{1,2} |[-=]>/g;
const FILLER = /^(?:[^\w`"'(\u3400-\u9fff]|(?:and|but|so|because|since)\s)*/i;

/** The clause around a part of a sentence. A bare predicate, as in a table cell, takes its subject in. */
export function clauseAround({ words }: Sentence, part: Span): Span {
  const breaks = matchesOf(CLAUSE_BREAK, words);
  const starts = [0, ...breaks.map((mark) => mark.index + mark[0].length).filter((at) => at <= part.start)];
  const end = breaks.find((mark) => mark.index >= part.end)?.index ?? words.length;
  const hasSubject = (at: number): boolean => /[\w\u3400-\u9fff]/.test(words.slice(at, part.start));
  const start = starts.findLast(hasSubject) ?? starts.at(-1) ?? 0;
  const clause = words.slice(start, end);
  const lead = Math.min(FILLER.exec(clause)?.[0].length ?? 0, part.start - start);
  return { start: start + lead, end: Math.max(part.end, start + clause.replace(/[\s.。;!]{1,8}$/, "").length) };
}
