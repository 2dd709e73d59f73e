import { contentOf, partsOf } from "../claims/find";
import type { Span } from "../markdown/lines";
import type { Sentence } from "../markdown/sentence";
import { says } from "../phrases";

/** A clause's place in the file, and its words as the rules read them. */
export interface Clause extends Span {
  words: string;
  /** Its words beyond those of trouble and those that name nothing. */
  content: string[];
}

export function clausesOf(sentence: Sentence): Clause[] {
  return partsOf(sentence).map((part) => ({
    ...sentence.locate(part),
    words: part.words,
    content: contentOf(sentence.text.slice(part.start, part.end)),
  }));
}

/** "Do not use it", "always 403s" and "it crashes on every page" add nothing to the lesson that they stand beside. */
export function addsNothing({ content, words }: Clause, lesson: Clause[]): boolean {
  const isRepeated = (word: string): boolean => lesson.some((own) => own.content.includes(word));
  const saysItAgain =
    /^it /i.test(words) && says.failing.test(words) && !says.limited.test(words) && content.length < 2;
  return (saysItAgain || content.every(isRepeated)) && !says.workaround.test(words);
}
