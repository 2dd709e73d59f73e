import { whole, type Sentence } from "../markdown/sentence";
import { says } from "../phrases";
import type { Span } from "../markdown/lines";
import type { Page } from "../markdown/page";
import { plainOf } from "../markdown/plain";
import { opening } from "../markdown/wording";

const FOLLOWS_FROM = opening(says.followsFrom);

/** Whether a lesson's sentence holds facts of their own, listed with commas before it and after it. */
export function neighboursOf(page: Page, sentence: Sentence, lesson: Span): { before: boolean; after: boolean } {
  const { start, end } = sentence.locate(whole(sentence));
  const lead = plainOf(page.text.slice(start, Math.max(start, lesson.start))).text;
  const tail = plainOf(page.text.slice(lesson.end, Math.max(lesson.end, end))).text;
  return {
    before: /,\s*(?:and|but)?\s*$/.test(lead) && !says.givesUp.test(lead),
    after: /^\s*,/.test(tail) && !FOLLOWS_FROM.test(tail),
  };
}
