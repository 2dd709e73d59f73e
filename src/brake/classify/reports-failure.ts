import { namesForeignError } from "./outcome/languages";

const TROUBLE =
  /fail|error|\b(?:cannot|unable|blocked|broken|denied|refused|missing|timed out|stuck|problem|no such)\b|(?:\bnot|n['’]t) (?:\w+ )?(?:work|run|pass|build|find|found|exist|succeed|able|get|install|connect)|\b(?:can|could)(?:n?['’]t| not)\b/i;
const ALL_CLEAR = /\b(?:no|0|zero|without(?: any)?) (?:errors?|failures?|problems?|failed)\b/gi;
const FOREIGN_ALL_CLEAR =
  /(?:[没沒]有?|[无無未零]|(?<!\d)0 ?[个個]?)(?:任何|[发發][现現]|出[现現]|遇到)?(?:[错錯][误誤]|失[败敗]|[问問][题題]|[报報][错錯]|[异異]常)|(?:エラー|失敗|問題)[はも]?(?:なし|なく|ありません)|(?:오류|실패|문제)[가는]? ?없|(?:без|нет) (?:ошибок|проблем)|(?:keine|ohne) (?:fehler|probleme)|(?:aucune|sans) erreurs?|s(?:in|em) erro\w+/gi;
const FOREIGN_TROUBLE =
  /[未没沒]有?(?:能|成功|通[过過])|不(?:能|行|通)|卡住|できません|できなかった|수 없|못했|не (?:работает|смог)/i;
/** Greek, and the scripts from Armenian to Khmer. */
const UNKNOWN_SCRIPT = /[\u0370-\u03ff\u0530-\u17ff]{4}/;

/** Whether the agent's text reports a failure. Text in a script that we cannot read is assumed to report one. */
export function reportsFailure(text: string): boolean {
  const words = text.slice(-8000).replace(ALL_CLEAR, "").replace(FOREIGN_ALL_CLEAR, "");
  return (
    TROUBLE.test(words) ||
    namesForeignError(words.toLowerCase()) ||
    FOREIGN_TROUBLE.test(words) ||
    UNKNOWN_SCRIPT.test(words)
  );
}
