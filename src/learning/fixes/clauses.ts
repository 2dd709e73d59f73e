import { contentOf, partsOf, tellsOfTrouble, type Part } from "../claims/find";
import { overlaps, type Span } from "../markdown/lines";
import { matchesOf } from "../markdown/search";
import type { Sentence } from "../markdown/sentence";
import { everywhere, opening } from "../markdown/wording";
import { says } from "../phrases";

/** A clause's place in the file, and its words as the rules read them. */
export interface Clause extends Span {
  words: string;
  /** Its words beyond those of trouble and those that name nothing. */
  content: string[];
}

const CONJUNCTIONS = everywhere(says.conjunction);
const OPENS_STATEMENT = opening(says.conjunction);

/** Parts "jq is missing and yq works" in two, but not "jq and yq are missing". */
function statementsIn({ start, end, words }: Part): Part[] {
  const joint = matchesOf(CONJUNCTIONS, words).find(({ index }) => {
    const before = words.slice(0, index);
    const isStatement = tellsOfTrouble(before) || says.verb.test(before) || says.usesOther.test(before);
    return isStatement && contentOf(words.slice(index)).length > 0;
  });
  if (!joint) return [{ start, end, words }];
  const first = words.slice(0, joint.index).trimEnd();
  return [
    { start, end: start + first.length, words: first },
    { start: start + joint.index, end, words: words.slice(joint.index) },
  ];
}

export function clausesOf(sentence: Sentence): Clause[] {
  return partsOf(sentence)
    .flatMap(statementsIn)
    .map((part) => ({
      ...sentence.locate(part),
      words: part.words,
      content: contentOf(sentence.text.slice(part.start, part.end)),
    }));
}

/** The clauses that make a lesson's claim. A finding may also reach over another statement, which is no part of it. */
export function claimingClauses(clauses: Clause[], lesson: Span): Clause[] {
  const statements: Clause[][] = [];
  for (const clause of clauses.filter((one) => overlaps(one, lesson))) {
    if (statements.length === 0 || OPENS_STATEMENT.test(clause.words)) statements.push([]);
    statements.at(-1)?.push(clause);
  }
  const claiming = statements.find((statement) => statement.some(({ words }) => tellsOfTrouble(words)));
  return claiming ?? statements.flat();
}

/** "Do not use it", "always 403s" and "it crashes on every page" add nothing to the lesson that they stand beside. */
export function addsNothing({ content, words }: Clause, lesson: Clause[]): boolean {
  const isRepeated = (word: string): boolean => lesson.some((own) => own.content.includes(word));
  const saysItAgain =
    /^it /i.test(words) && says.failing.test(words) && !says.limited.test(words) && content.length < 2;
  return (saysItAgain || content.every(isRepeated)) && !says.workaround.test(words);
}
