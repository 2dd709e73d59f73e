import type { Language } from "../../../text/l10n";

// `/brake` takes each of its verbs in Chinese too. The words are put into English here, before anything acts on them.

/** For each verb, its words in Simplified and in Traditional Chinese. */
const VERBS: Record<string, [simplified: string[], traditional: string[]]> = {
  status: [["状态"], ["狀態"]],
  answer: [
    ["答复", "回复", "回答"],
    ["答覆", "答復", "回覆", "回答"],
  ],
  continue: [["继续"], ["繼續"]],
  stop: [
    ["停止智能体", "停止"],
    ["停止代理", "停止"],
  ],
  pause: [["暂停"], ["暫停"]],
  resume: [["恢复"], ["恢復"]],
  fix: [
    ["修复", "修正"],
    ["修復", "修正"],
  ],
  undo: [
    ["撤销", "撤消"],
    ["復原", "撤銷", "撤消"],
  ],
  help: [["帮助"], ["說明", "幫助"]],
};

export interface ReadWords {
  /** With the verb in English. The text of an answer is as it was typed. */
  words: string;
  /** The language of the reply. */
  language: Language;
}

function argumentsOf(verb: string, typed: string): string {
  if (verb === "answer") return typed.replace(/^([\da-f]{8})\s*(?:[：，]\s*|(?=\p{Script=Han}))/u, "$1 ");
  return typed
    .normalize("NFKC")
    .replace(/\s*。?\s*$/, "")
    .replace(/\s*小幅(?:追加)?$/, " small")
    .replace(/\s*分[钟鐘]?$/, "");
}

/**
 * Reads what follows `/brake`. A Chinese verb needs no space after it, and gets a reply in its own script. Where both
 * scripts write it alike, the reply is in the `usual` language if that is Chinese.
 */
export function readWords(words: string, usual: Language): ReadWords {
  const typed = words.trimStart();
  for (const [verb, [simplified, traditional]] of Object.entries(VERBS)) {
    const [word] = [...simplified, ...traditional]
      .filter((one) => typed.startsWith(one))
      .sort((a, b) => b.length - a.length);
    if (word === undefined) continue;
    const rest = typed.slice(word.length).replace(/^[：:，]?\s*/, "");
    const isTraditional = traditional.includes(word) && (!simplified.includes(word) || usual === "zh-tw");
    return { words: `${verb} ${argumentsOf(verb, rest)}`.trimEnd(), language: isTraditional ? "zh-tw" : "zh-cn" };
  }
  // A Chinese word that we do not know gets the usage in Chinese, which lists those that we do.
  return { words, language: usual === "en" && /^\p{Script=Han}/u.test(typed) ? "zh-cn" : usual };
}
