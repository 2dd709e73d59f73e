import { fingerprint } from "./fingerprint";

// A mark finds a sentence again after the text around it has changed, and gives away none of its words.

const SENTENCE = /(?:[^\n.;!?。；！？]|[.;!?](?=\S))+/g;
const BULLET = /^(?:[-*+]|\d+\)) /;
const REACH = 2000;

function marked(sentence: string): string {
  return fingerprint(sentence.trim().replace(BULLET, ""));
}

/** The mark of the sentence at an offset. A line break ends a sentence too. */
export function markAt(text: string, offset: number): string {
  const from = Math.max(text.lastIndexOf("\n", offset) + 1, offset - REACH);
  const nearby = text.slice(from, offset + REACH).matchAll(SENTENCE);
  for (const { 0: sentence, index } of nearby) if (from + index + sentence.length > offset) return marked(sentence);
  return "";
}

/** Where the first sentence with this mark stands. */
export function markedSpan(text: string, mark: string): { start: number; end: number } | undefined {
  for (const { 0: sentence, index } of text.matchAll(SENTENCE)) {
    if (marked(sentence) !== mark) continue;
    return {
      start: index + sentence.length - sentence.trimStart().replace(BULLET, "").length,
      end: index + sentence.trimEnd().length,
    };
  }
  return undefined;
}
