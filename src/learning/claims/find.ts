import type { Span } from "../markdown/lines";
import { matchesOf } from "../markdown/search";
import { CLAUSE_BREAK, type Sentence } from "../markdown/sentence";
import { everywhere } from "../markdown/wording";
import { says } from "../phrases";
import { zh } from "../phrases/zh";
import { isLack, type Claim } from "./claim";

// From a sentence with a word of failure, absence or avoidance to what it says that of.

/** A clause, as a part of its sentence's text. */
export interface Part extends Span {
  words: string;
}

const BREAKS = new RegExp(`${CLAUSE_BREAK.source}|[()、=]| (?=(?:so|but|since) )|(?=所以|因为|[改转]用)`, "g");
const WORD = /[\w~./@-]*[A-Za-z\d][\w+]*(?:'[a-z]+)?|[\u3400-\u9fff]+/g;
const CUES = [
  ["missing", says.absent],
  ["broken", says.failing],
  ["shunned", says.shuns],
] as const;
/** The set phrases of the wording rules count too. */
const PHRASES = [
  ["broken", says.verdict],
  ["unset", says.lack],
] as const;
const ANY_CUE = new RegExp(`${CUES.map(([, cue]) => cue.source).join("|")}|❌|⛔|🚫`, "gi");
const CHINESE_FILLER = new RegExp(zh.filler ?? "", "g");
const HERE = everywhere(says.here);
const FILLER = new RegExp(`^(?:${says.filler.source})$`, "i");
/** The usual Chinese names of agents' tools. */
const TOOL_NAMES = Object.entries({
  浏览器: "browser",
  网页搜索: "web_search",
  搜索: "web_search",
  搜寻: "web_search",
  截图: "screenshot",
});
/** What follows "use curl" is about curl. */
const OTHER_TOOL = /(?<=.)(?:\buse|用) ?`?[a-z].*/i;
const FLAG = /(?:^|[` ])--?[a-z]/;
const CONDITION =
  /\b(?:(?<!even )if(?! (?:you need|you want|asked))|unless|whether|in case)\b|如果|假如|若|除非|[的嘅]话/i;
const OCCASION = /\b(?:when|whenever)\b|遇到|(?<![超逾暂小同])时(?!间)/i;
const DENIED = /(?:\b(?:not|never|no longer|rarely)|n't|不是|不会|没有?|唔系|唔会|并非) ?(?:\w+ly )?$/i;
const HARMLESS = /^ ?(?:(?:\w+ )?(?:issues?|problems?|errors?|needed|required)|to)\b|问题/i;

export function partsOf({ words }: Sentence): Part[] {
  const parts: Part[] = [];
  let from = 0;
  for (const { index, 0: mark } of [...words.matchAll(BREAKS), { index: words.length, 0: "" }]) {
    const piece = words.slice(from, index);
    const start = from + piece.length - piece.trimStart().length;
    const end = from + piece.replace(/[\s.。;!]{1,8}$/, "").length;
    if (end > start) parts.push({ start, end, words: words.slice(start, end) });
    from = index + mark.length;
  }
  return parts;
}

/** The words of a text that say something beyond the trouble itself. An everyday word is marked where it names a tool. */
export function contentOf(text: string): string[] {
  const translated = TOOL_NAMES.reduce((rest, [chinese, name]) => rest.replaceAll(chinese, ` ${name} `), text);
  const bare = translated.replace(HERE, " ").replace(ANY_CUE, " ").replace(CHINESE_FILLER, " ");
  return matchesOf(WORD, bare).flatMap(({ 0: found, index }) => {
    const word = found.replace(/'s$/, "");
    const isCode = bare[index - 1] === "`";
    if (!isCode && (FILLER.test(found) || word.length < 2)) return [];
    const isEveryday = says.everyday.exec(word)?.[0] === word;
    const isName = isCode || /^ (?:tool|command|cli)/i.test(bare.slice(index + found.length));
    return isEveryday && !isName ? `(${word})` : word;
  });
}

/** A user's preference and a remedy are good notes, whatever trouble they mention. */
export function isGoodNote({ text, words, after }: Sentence): boolean {
  const next = words.endsWith(";") ? after.slice(0, 120) : "";
  return says.preference.test(words + next) || says.mends.test((text + next).replace(OTHER_TOOL, ""));
}

export function tellsOfTrouble(words: string): boolean {
  return words.search(ANY_CUE) >= 0 || says.negates.test(words);
}

/** The clauses that no condition governs. */
function assertedParts(sentence: Sentence): Part[] {
  const parts = partsOf(sentence);
  const isCondition = ({ words }: Part, at: number): boolean =>
    CONDITION.test(words) || (OCCASION.test(words) && (at > 0 || tellsOfTrouble(words.split(says.shuns)[0] ?? "")));
  const isGoverned = says.openCondition.test(sentence.before) || /\?\W{0,3}$/.test(sentence.words);
  return isGoverned || parts.some(isCondition) ? [] : parts;
}

/** A program can be there and not be set up. "No yarn" may as well be a rule. */
function lackIn(words: string, cue: string): Claim["says"] {
  if (/set|config|defin|配|设/i.test(cue)) return "unset";
  return /^\W*no /i.test(words) && !/install|available|here|this|path|set/i.test(words) ? "shunned" : "missing";
}

/** In "yt-dlp skips videos that are blocked", it is the videos that are blocked. */
function subjectIn(lead: string): string[] {
  const [inner = [], outer = []] = lead.split(says.embeds).map(contentOf).reverse();
  return inner.length > 0 ? inner : outer.slice(-1);
}

/** `earlier` is what the clause before names, for one that has no subject of its own: "yt-dlp: always 403s". */
function claimIn({ text }: Sentence, part: Part, earlier: string[]): Claim | undefined {
  const { words } = part;
  const own = text.slice(part.start, part.end);
  if (FLAG.test(own) || says.oneEvent.test(words)) return undefined;
  for (const [kind, pattern] of [...CUES, ...PHRASES]) {
    const cue = pattern.exec(words) ?? (kind === "broken" ? /❌|⛔|🚫/.exec(words) : null);
    if (!cue) continue;
    const [lead, rest] = [own.slice(0, cue.index), own.slice(cue.index + cue[0].length)];
    const isHarmless = kind === "missing" ? HARMLESS.test(rest) : says.inside.test(words.slice(0, cue.index));
    const describesNoun = says.attributive.test(rest) && contentOf(rest).length > 0;
    if (DENIED.test(lead) || isHarmless || describesNoun) return undefined;
    const [before, after] = [subjectIn(lead), contentOf(rest)];
    if (kind === "shunned") {
      const [object = "", ...more] = rest.split(/(?<=\S) (?:for|on|in|to) /);
      if (says.manner.test(rest.replace(/^ ?with /, ""))) return undefined;
      const names = [contentOf(object), before, earlier].find((some) => some.length > 0) ?? [];
      return { says: kind, names: names.slice(0, 3), scope: contentOf(more.join(" ")) };
    }
    const what = kind === "missing" ? lackIn(words, cue[0]) : kind;
    if (before.length > 0) return { says: what, names: before, scope: after };
    const startsAnew = part.start === 0 && !says.pronoun.test(words);
    const takesObject = kind === "missing" || earlier.length === 0 || startsAnew;
    return takesObject && after.length > 0
      ? { says: what, names: after, scope: [] }
      : { says: what, names: earlier, scope: after };
  }
  if (says.redirects.test(words)) return { says: "shunned", names: earlier, scope: [] };
  const denial = says.denies.exec(words);
  const names = denial ? contentOf(own.slice(0, denial.index)) : [];
  const said = denial ? contentOf(own.slice(denial.index + denial[0].length)) : [];
  const isTerse = names.length <= 1 && said.length <= 1 && !/[\u3400-\u9fff]{4}/.test(said.join());
  return denial && isTerse ? { says: "shunned", names, scope: [] } : undefined;
}

/** The sentence goes on to use the thing in another way, as in "pip fails, use pip3". */
function usesItOtherwise({ text }: Sentence, { names }: Claim, later: Part[]): boolean {
  const remedies = later
    .filter(({ words }) => words.search(ANY_CUE) < 0)
    .map(({ start, end }) => text.slice(start, end));
  return remedies.some((remedy) =>
    names.some((name) => /[a-z]{2}/i.test(name) && remedy.includes(name) && says.workaround.test(remedy)),
  );
}

/** Each claim of a sentence, with the part of its text that makes it. */
export function claimsOf(sentence: Sentence): (Claim & Span)[] {
  const { text, words, block } = sentence;
  if ([says.preference, says.limited, says.slip].some((sign) => sign.test(words))) return [];
  const parts = assertedParts(sentence);
  const claims: (Claim & Span)[] = [];
  let earlier = { start: 0, names: block.type === "row" ? [] : contentOf(sentence.previous) };
  for (const [at, part] of parts.entries()) {
    const claim = claimIn(sentence, part, earlier.names);
    // Under "## yt-dlp", "Broken" needs no subject.
    if (claim?.names.length === 0 && at === 0) claim.names = contentOf(sentence.leadIn || sentence.heading);
    const start = claim?.names.every((name) => earlier.names.includes(name)) ? earlier.start : part.start;
    const isMended =
      claim && ((!isLack(claim) && isGoodNote(sentence)) || usesItOtherwise(sentence, claim, parts.slice(at + 1)));
    const end = says.redirects.test(part.words) && at > 0 ? (parts[at - 1]?.end ?? part.end) : part.end;
    if (claim && claim.names.length > 0 && !isMended) claims.push({ ...claim, start, end });
    const names = claim?.names ?? contentOf(text.slice(part.start, part.end));
    if (names.length > 0) earlier = { start, names };
  }
  return claims;
}
