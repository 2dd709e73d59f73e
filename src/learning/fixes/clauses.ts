import { whole, type Sentence } from "../rules/lesson/sentence";
import { GIVES_UP } from "../phrases/signs";
import type { Span } from "../markdown/lines";
import type { Page } from "../markdown/page";
import { plainOf } from "../markdown/plain";
import { opening, raw } from "../markdown/wording";

const FOLLOWS_FROM = opening(
  raw`(?:and )?(?:so|therefore|hence|thus|which|because|since|use|try|install|fall back|do not|don't|never|avoid|skip|it)`,
  raw`所以|因此|因为|导致|[改转]?用(?!户)|只能|不要|别|唔好|需要?|请|先|无法`,
);

/** Whether a lesson's sentence holds facts of their own, listed with commas before it and after it. */
export function neighboursOf(page: Page, sentence: Sentence, lesson: Span): { before: boolean; after: boolean } {
  const { start, end } = sentence.locate(whole(sentence));
  const lead = plainOf(page.text.slice(start, Math.max(start, lesson.start))).text;
  const tail = plainOf(page.text.slice(lesson.end, Math.max(lesson.end, end))).text;
  return {
    before: /,\s*(?:and|but)?\s*$/.test(lead) && !GIVES_UP.test(lead),
    after: /^\s*,/.test(tail) && !FOLLOWS_FROM.test(tail),
  };
}
