import type { Edit, Finding } from "../finding";
import { sentenceAt, whole } from "../markdown/sentence";
import type { Page } from "../markdown/page";
import { neighboursOf } from "./clauses";
import { unpairedMark, withMarks } from "./remove";

const MOMENT =
  / (?:currently|still|right now|at the moment|for now|again|anymore|here|(?:on|in) (?:this|my|our) \w+)\b/gi;
const CHINESE_MOMENT = /[当當]前(?:[环環]境)?|目前|[暂暫][时時]|[现現]在|而家|本[机機]上?|仍然?/g;
const ORDINARY_OPENING = /^(?:The|This|That|An?|No|There|Our|My|All|Both|It|We|Browser|Web)\b(?! [A-Z][a-z])/;

function english(claim: string, rest: string, isLack: boolean): string {
  const condition = claim.replace(MOMENT, "").replace(ORDINARY_OPENING, (word) => word.toLowerCase());
  const remedy = /installed|PATH/.test(claim) ? "install it" : "set it up or ask the user to";
  return `If ${condition}, ${rest || (isLack ? `${remedy}, then try again.` : "read the error, fix its cause and try again.")}`;
}

function chinese(claim: string, rest: string, isLack: boolean, traditional: boolean): string {
  const [lack, fault] = traditional
    ? ["先安裝或設定好，再重試。", "先查明原因，修好後再重試。"]
    : ["先安装或配置好，再重试。", "先查明原因，修好后再重试。"];
  const condition = claim.replace(CHINESE_MOMENT, "").trim();
  return `如果${/^[\w`]/.test(condition) ? " " : ""}${condition}，${rest || (isLack ? lack : fault)}`;
}

/** Turns "X is missing, so use Y" into "If X is missing, use Y". Without a remedy to keep, it supplies a plain one. */
export function conditioning(page: Page, lesson: Finding): Edit | undefined {
  const isLack = lesson.rule === "lesson/environment-failure";
  const sentence = isLack || lesson.rule === "lesson/negative-tool-claim" ? sentenceAt(page, lesson.start) : undefined;
  const claim = page.slice(lesson).replaceAll("**", "").replace(/\s+/g, " ");
  // Neither a row nor an order reads as a sentence after "if".
  if (!sentence || sentence.block.type === "row" || /^(?:do not|don't|never|avoid|不要|别|別)|❌/i.test(claim))
    return undefined;
  const { start } = withMarks(page.text, lesson);
  // Only a claim that opens its sentence, after a label at most, can govern the rest of it.
  const lead = page.text.slice(sentence.locate(whole(sentence)).start, start);
  if (/[\w\u3400-\u9fff][^:：]*$/.test(lead) || /[,，]|\b(?:because|since)\b/.test(claim)) return undefined;
  if (neighboursOf(page, sentence, lesson).after) return undefined;
  const { end } = withMarks(page.text, sentence.locate(whole(sentence)));
  const tail = page.text.slice(lesson.end, end).replaceAll("**", "");
  const goesOn = /^\s*[;；]$/.test(tail) ? tail.trim().replace(/[;；]/, "") : undefined;
  const rest = tail.replace(/^[\s,.;:!，。；：！—–-]+(?:(?:so|and|therefore) |所以|因此)?/, "");
  const traditional =
    sentence.text.replace(/[^\u3400-\u9fff]/g, "") !==
    page.text.slice(sentence.locate(whole(sentence)).start, end).replace(/[^\u3400-\u9fff]/g, "");
  // After a semicolon, the remedy is the sentence that follows.
  const remedy = goesOn === undefined ? rest : "\0";
  const text = /[\u3400-\u9fff]/.test(claim)
    ? chinese(claim, remedy, isLack, traditional)
    : english(claim, remedy, isLack);
  const kept = unpairedMark(page.text.slice(start, end));
  return { start, end, text: kept + text.replace(/ ?\0/, "") };
}
