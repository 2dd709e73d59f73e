import type { Edit, Finding } from "../finding";
import { whole } from "../markdown/sentence";
import type { Page } from "../markdown/page";
import { SIMPLIFIED } from "../markdown/simplified";
import { says } from "../phrases";
import { anatomyOf, clausesOf, isRefusal, saysMore, type Anatomy, type Clause } from "./clauses";
import { unpairedMark, withMarks } from "./remove";

const MOMENT =
  / (?:currently|still|right now|at the moment|for now|again|anymore|here|(?:on|in) (?:this|my|our) \w+)\b/gi;
const CHINESE_MOMENT = /[当當]前(?:[环環]境)?|目前|[暂暫][时時]|[现現]在|而家|本[机機]上?|仍然?/g;
const ORDINARY_OPENING = /^(?:The|This|That|An?|No|There|Our|My|All|Both|It|We|Browser|Web)\b(?! [A-Z][a-z])/;

const NO_STATEMENT = new Set(["crosses something out", "listed as failed"]);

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

/**
 * The remedy that the condition will govern, and the last sentence that the rewriting takes in. Undefined where other
 * words would come under the condition, or a refusal would outlive it.
 */
function reachOf({ sentence, next, after }: Anatomy): { remedy?: Clause; last: Anatomy["sentence"] } | undefined {
  const goesOn = next && (sentence.words.endsWith(";") || isRefusal(next) || says.instead.test(next.words));
  const last = goesOn ? next : sentence;
  const clauses = [...after, ...(goesOn ? clausesOf(next) : [])];
  const [remedy, other] = clauses.filter(({ words }) => !says.bareRefusal.test(words));
  if (other || (remedy && (saysMore(remedy) || !says.workaround.test(remedy.words)))) return undefined;
  const left = `${sentence.before} ${last.after}`;
  return says.givesUp.test(left) || says.ban.test(left) || last.words.endsWith(";") ? undefined : { remedy, last };
}

/** Turns "X is missing, so use Y" into "If X is missing, use Y". Without a remedy to keep, it supplies a plain one. */
export function conditioning(page: Page, lesson: Finding): Edit | undefined {
  const isLack = lesson.rule === "lesson/environment-failure";
  const anatomy = isLack || lesson.rule === "lesson/negative-tool-claim" ? anatomyOf(page, lesson) : undefined;
  const reach = anatomy && reachOf(anatomy);
  if (!anatomy || !reach) return undefined;
  const { sentence, before, own } = anatomy;
  // Only one plain statement that opens its sentence, after a label at most, reads well after "if".
  const [clause, second] = own;
  if (!clause || second || saysMore(clause) || sentence.block.type === "row") return undefined;
  if (!before.every(({ words }) => says.label.test(words)) || says.ban.test(clause.words)) return undefined;
  if (says.reason.test(clause.words) || lesson.signals?.some((name) => NO_STATEMENT.has(name))) return undefined;

  const { start, end } = withMarks(page.text, { start: lesson.start, end: reach.last.locate(whole(reach.last)).end });
  const claim = page.slice(lesson).replaceAll("**", "").replace(/\s+/g, " ");
  const remedy = (reach.remedy ? page.slice(reach.remedy) : "")
    .replaceAll("**", "")
    .replace(/^(?:and )?(?:so|therefore|hence) |^所以|^因此/i, "")
    .replace(/^[A-Z]/, (letter) => letter.toLowerCase());
  const traditional = Array.from(page.slice({ start, end })).some((character) => SIMPLIFIED.has(character));
  const text = /[\u3400-\u9fff]/.test(claim)
    ? chinese(claim, remedy && `${remedy}。`, isLack, traditional)
    : english(claim, remedy && `${remedy}.`, isLack);
  return { start, end, text: unpairedMark(page.text.slice(start, end)) + text };
}
