const TROUBLE =
  /fail|error|\b(?:cannot|unable|blocked|broken|denied|refused|missing|timed out|stuck|problem|no such)\b|(?:\bnot|n['’]t) (?:\w+ )?(?:work|run|pass|build|find|found|exist|succeed|able|get|install|connect)|\b(?:can|could)(?:n?['’]t| not)\b/i;
const ALL_CLEAR = /\b(?:no|0|zero|without(?: any)?) (?:errors?|failures?|problems?|failed)\b/gi;

/** Whether the agent's words own up to a failure. Words that we cannot judge, in another script, are taken to. */
export function reportsFailure(text: string): boolean {
  const words = text.slice(-8000);
  return TROUBLE.test(words.replace(ALL_CLEAR, "")) || /[\u0370-\u1fff\u3040-\ud7af]{4}/.test(words);
}
