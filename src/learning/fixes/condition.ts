import { inserting, isWriteOff, type Edit, type Finding } from "../finding";
import { overlaps } from "../markdown/lines";
import type { Page } from "../markdown/page";
import { sentencesOf, whole, type Sentence } from "../markdown/sentence";
import { SIMPLIFIED } from "../markdown/simplified";
import { says } from "../phrases";
import { addsNothing, claimingClauses, clausesOf, type Clause } from "./clauses";

// A claim becomes a condition by gaining words. Nothing that it stands beside is cut.

const MOMENT = / (?:currently|right now|at the moment|for now|here|(?:on|in) (?:this|my|our) \w+)\b/gi;
const CHINESE_MOMENT = /[当當]前(?:[环環]境)?|目前|[暂暫][时時]|[现現]在|而家|本[机機]上?/g;
const ORDINARY_OPENING = /^(?:The|This|That|An?|No|There|Our|My|All|Both|It|We|Browser|Web)\b(?! [A-Z][a-z])/;
const JOINT = /^[\s,.;:—–，。；：-]*(?:(?:and )?(?:so|therefore|hence|thus),? |所以|因此)?/i;

/** What is written into a note, in the note's own language. */
interface Wording {
  condition(claim: string): string;
  lack: string;
  fault: string;
  tryFirst(subject: string): string;
  aside: string;
}

const ENGLISH: Wording = {
  condition: (claim) => `If ${claim.replace(MOMENT, "").replace(ORDINARY_OPENING, (word) => word.toLowerCase())}, `,
  lack: "set it up or ask the user to, then try again",
  fault: "read the error, fix its cause and try again",
  tryFirst: (subject) => `If ${subject} fails when you try it again: `,
  aside: " (if that is still so: try it first)",
};
const SIMPLIFIED_CHINESE: Wording = {
  condition: (claim) =>
    `如果${claim
      .replace(CHINESE_MOMENT, "")
      .trim()
      .replace(/^[\w`]/, " $&")}，`,
  lack: "先安装或配置好，再重试",
  fault: "先查明原因，修好后再重试",
  tryFirst: (subject) => `如果再试 ${subject} 仍然失败：`,
  aside: "（如果仍是这样就先试一试）",
};
const TRADITIONAL_CHINESE: Wording = {
  ...SIMPLIFIED_CHINESE,
  lack: "先安裝或設定好，再重試",
  fault: "先查明原因，修好後再重試",
  tryFirst: (subject) => `如果再試 ${subject} 仍然失敗：`,
  aside: "（如果仍是這樣就先試一試）",
};

function wordingFor(text: string): Wording {
  if (!/[\u3400-\u9fff]/.test(text)) return ENGLISH;
  return Array.from(text).some((character) => SIMPLIFIED.has(character)) ? TRADITIONAL_CHINESE : SIMPLIFIED_CHINESE;
}

const isRemedy = ({ words }: Clause): boolean =>
  [says.workaround, says.consequently, says.redirects].some((form) => form.test(words));

/** Turns "X is missing, so use Y" into "If X is missing, use Y". Without a remedy to keep, it supplies a plain one. */
export function conditioning(page: Page, lesson: Finding): Edit[] {
  const block = isWriteOff(lesson.rule) ? page.blockAt(lesson.start) : undefined;
  const sentences = block ? sentencesOf(page, block) : [];
  const at = sentences.findIndex((one) => overlaps(one.locate(whole(one)), lesson));
  const [sentence, next] = [sentences[at], sentences[at + 1]];
  if (!sentence) return [];
  const [clauses, following] = [clausesOf(sentence), next ? clausesOf(next) : []];
  const goesOn = next && (sentence.words.endsWith(";") || says.redirects.test(next.words));
  const edit = conditionIn(page, lesson, sentence, goesOn ? [...clauses, ...following] : clauses);
  if (!edit) return [];
  // "Do not use it." would outlive the condition.
  const isRefusal =
    next && !goesOn && says.shuns.test(next.words) && following.every((one) => addsNothing(one, clauses));
  const refusal = isRefusal && { start: sentence.locate(whole(sentence)).end, end: next.locate(whole(next)).end };
  return refusal && !page.slice(refusal).includes("*") ? [edit, { ...refusal, text: "" }] : [edit];
}

function conditionIn(page: Page, lesson: Finding, sentence: Sentence, clauses: Clause[]): Edit | undefined {
  const isLack = lesson.rule === "lesson/environment-failure";
  const own = claimingClauses(clauses, lesson);
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last) return undefined;
  const wording = wordingFor(page.slice(sentence.block));
  // It has been rewritten, and must not gain the same words again.
  if (page.text.slice(first.start, last.end + wording.aside.length + 1).includes(wording.aside)) return undefined;
  const before = clauses.filter(({ end }) => end <= first.start);
  const after = clauses.filter(({ start }) => start >= last.end);

  // A condition at the start governs the whole sentence, so all of that must follow from the claim.
  const telling = after.find((clause) => !addsNothing(clause, own));
  const opens = sentence.block.type !== "row" && before.every(({ words }) => says.label.test(words));
  const isAll = opens && (!telling || isRemedy(telling)) && !own.some(({ words }) => says.joins.test(words));
  const subject = lesson.evidence?.subject ?? first.content.join(" ").replace(/[()]/g, "");
  if (!isAll || !subject) {
    const closing = own.length > 1 && /[)）]/.test(page.text.charAt(last.end)) ? 1 : 0;
    return inserting(last.end + closing, wording.aside);
  }
  const claim = page.slice(first);
  const gap = page.text.slice(first.start, after[0]?.start ?? first.end);
  const isStatement =
    own.length === 1 && !says.shuns.test(first.words) && !/[*()（]/.test(gap) && page.text[first.start - 1] !== "*";
  const readsAfterIf = isStatement && (wording !== ENGLISH || says.verb.test(first.words) || !lesson.evidence);
  if (!readsAfterIf || after[0] !== telling) {
    const emphasis = /\**$/.exec(page.text.slice(sentence.block.start, first.start))?.[0] ?? "";
    return inserting(first.start - emphasis.length, wording.tryFirst(subject));
  }
  if (!telling)
    return {
      start: first.start,
      end: first.end,
      text: wording.condition(claim) + (isLack ? wording.lack : wording.fault),
    };
  const joint = JOINT.exec(page.text.slice(first.end, telling.end))?.[0] ?? "";
  const capital = /^[A-Z](?=[a-z]+ )/.exec(page.text.slice(first.end + joint.length, telling.end))?.[0] ?? "";
  const end = first.end + joint.length + capital.length;
  return { start: first.start, end, text: wording.condition(claim) + capital.toLowerCase() };
}
