import chinese from "nzh/cn";
import type { Policy } from "../../../brake/policy";
import { replacing } from "../../finding";
import type { Span } from "../../markdown/lines";
import { sentencesOf, type Sentence } from "../../markdown/sentence";
import { everywhere, raw } from "../../markdown/wording";
import { says } from "../../phrases";
import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

const CARDINALS = "zero one two three four five six seven eight nine ten".split(" ");
const ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const IRREGULAR = new Map(Object.entries({ twice: 2, thrice: 3, 半: 0.5, "half an": 0.5, an: 1 }));

const NUMBER = new RegExp(
  raw`(?<![\w.#/-])(?:\d{1,3}(?:,\d{3})+|\d{1,6}(?:st|nd|rd|th)?|${[...CARDINALS, ...ORDINALS].join("|")}|twice|thrice)(?![\w]|\.\d)|\b(?:half )?an(?= hour)|[零一二两三四五六七八九十廿卅百]+|(?<!个)半`,
  "gi",
);
const COUNTS =
  /^(?:\+|[ -]or more)? ?(?:[\w-]+ ){0,3}?(?:failures?|fails|times|attempts?|tries|strikes|errors|records?|`x+` calls?)\b|^\+? ?(?:次|[个种]不同)/i;

const HOURS = /^[ -]?(?:hours?|hrs?)\b|^ ?(?:个?小时|个钟头?)/i;
const RETRIES = /\bretr|重试/i;

const ANY_ACTION = everywhere(says.anyAction);

function valueOf(word: string): number {
  const lower = word.toLowerCase();
  const known = IRREGULAR.get(lower) ?? Math.max(CARDINALS.indexOf(lower), ORDINALS.indexOf(lower));
  if (known >= 0) return known;
  if (/^\d/.test(word)) return parseInt(word.replaceAll(",", ""), 10);
  return Number(chinese.decodeS(word.replace("两", "二").replace("廿", "二十").replace("卅", "三十")));
}

/** The number written as the old one was, as far as that goes. */
function spelt(value: number, like: string): string {
  if (/^(?:twice|thrice)$/i.test(like)) return `${value} times`;
  if (!/[a-z]$/i.test(like) || CARDINALS.includes(like.toLowerCase())) return String(value);
  const suffix = Math.floor(value / 10) % 10 === 1 ? "th" : (["th", "st", "nd", "rd"][value % 10] ?? "th");
  return (/^\d/.test(like) ? undefined : ORDINALS[value]) ?? `${value}${suffix}`;
}

/** A time in minutes, in the language and script of one that was in hours. */
function minutesLike(value: number, like: string): string {
  if (/[a-z]$/i.test(like)) return `${value} minutes`;
  return /[個時鐘]/.test(like) ? `${value} 分鐘` : `${value} 分钟`;
}

interface Expected {
  setting: string;
  value: number | undefined;
  /** The sentence may be about something that has no setting. */
  uncertain?: boolean;
}

function expected(sentence: Sentence, at: Span, policy: Policy): Expected | undefined {
  const { text, words, block, heading } = sentence;
  const [word, before, after] = [words.slice(at.start, at.end), words.slice(0, at.start), words.slice(at.end)];
  const setting = (name: keyof Policy): Expected => ({ setting: name, value: Number(policy[name]) || undefined });
  if (/^[ -]?(?:minutes?|mins?)\b|^ ?分钟/i.test(after) || HOURS.test(after))
    return says.stalls.test(words) ? setting("stalledMinutes") : undefined;
  if (/^\+? ?(?:\w+ )?(?:elements|nodes)\b|^ ?个?(?:元素|节点)/i.test(after)) return setting("maxElements");

  const isCell = block.type === "row" && /\| ?$/.test(before) && /^\+? ?\|/.test(after);
  const counts =
    COUNTS.test(after) || /^(?:twice|thrice)$/i.test(word) || (/failure #?$/i.test(before) && /^\d/.test(word));
  if (!counts && !(isCell && says.fails.test(sentence.tableHeader))) return undefined;
  const levels = [...words.matchAll(/\bL([1-4])\b/g)];
  if (levels.length > 0) {
    // In a sentence with several levels, each follows its number or each comes before it.
    const leads = (levels[0]?.index ?? 0) < words.search(NUMBER);
    const level = leads
      ? levels.findLast(({ index }) => index < at.start)
      : levels.find(({ index }) => index > at.start);
    const first =
      (block.type !== "row" && levels.length > 1) ||
      words.search(NUMBER) === at.start ||
      !/\d/.test(before.replace(/\bL\d/g, ""));
    return level && first ? { setting: "firstHint", value: policy.firstHint + Number(level[1]) - 1 } : undefined;
  }
  const clause = (before.split(/[,;]| or | and /).at(-1) ?? "") + word + (after.split(/[,;]| or | and /)[0] ?? "");
  if (valueOf(word) < 2 || !says.fails.test(words) || says.otherCount.test(clause)) return undefined;
  if (says.gui.test(clause) || says.gui.test(heading)) return setting("guiLimit");
  if (says.different.test(clause))
    return /attempts|approaches|尝试|方法/i.test(clause) && /error|错/i.test(clause) ? setting("exhausted") : undefined;
  if (!says.stops.test(words)) return undefined;
  const uncertain = /\p{L}/u.test(clause.replace(ANY_ACTION, ""));
  return says.named.test(text) ? setting("namedLimit") : { ...setting("limit"), uncertain };
}

export const wrongNumber: Rule = {
  id: "instructions/number",
  severity: "warning",
  why: () => t("The agent is told one number while the brake enforces another."),
  instead: () => t("Change the text, or the setting in config.json."),
  appliesTo: ["instructions"],
  *check(page, { instructions }) {
    if (!instructions) return;
    for (const sentence of page.blocks.flatMap((block) => (block.type === "code" ? [] : sentencesOf(page, block)))) {
      for (const { 0: word, index } of sentence.words.matchAll(NUMBER)) {
        const at = { start: index, end: index + word.length };
        const { setting: name, value, uncertain } = expected(sentence, at, instructions.policy) ?? {};
        const hours = HOURS.exec(sentence.words.slice(at.end))?.[0] ?? "";
        const told = valueOf(word) * (hours ? 60 : 1);
        // Two retries are three attempts.
        const isRetries = RETRIES.test(sentence.words) && name !== "stalledMinutes" && told + 1 === value;
        if (value === undefined || value === told || isRetries) continue;
        const span = sentence.locate({ start: at.start, end: at.end + hours.length });
        const right = hours ? minutesLike(value, page.slice(span)) : spelt(value, word);
        const message = t(
          'The agent is told {told}, but the policy in force says {value} (from "{setting}" in config.json).',
          { told, value, setting: name ?? "" },
        );
        if (uncertain)
          yield {
            ...span,
            severity: "info",
            message: `${message} ${t("If this is a limit for something else, leave it.")}`,
          };
        else
          yield {
            ...span,
            message,
            fix: replacing(span, right, t("Change to {value}, as the policy says", { value })),
          };
      }
    }
  },
};
