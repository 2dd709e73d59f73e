import { spanOf, type Span } from "../../markdown/lines";
import { matchesOf } from "../../markdown/search";
import { clauseAround, type Sentence } from "../../markdown/sentence";
import { everywhere, opening } from "../../markdown/wording";
import { says } from "../../phrases";
import { ENOUGH, RULES_OUT, weigh, weighFirst, type Signal } from "./signal";

/** A sentence that mentions a lack or a failure, taken apart around that mention. */
export interface Claim extends Sentence {
  clause: Span;
  /** The words that name the failure, with those of its clause before and after them. */
  subject: string;
  cue: string;
  rest: string;
  /** All of the sentence that governs the cue, and all that follows it. */
  lead: string;
  tail: string;
  /** How strongly what surrounds it says "this is how things stand", rather than "this may happen". */
  standing: number;
}

const ORDER = opening(says.order);
/** "✅ Working / ❌ Not installed" lists the choices. */
const LEGEND = /✅[^|/]{1,24}[|/] ?[⚠❌]/u;

const UNREAL: readonly Signal<Claim>[] = [
  ["follows a condition", RULES_OUT, ({ lead, words }) => says.condition.test(lead) || says.opensWithIf.test(words)],
  ["continues a condition", RULES_OUT, ({ before }) => says.openCondition.test(before)],
  ["precedes a condition", RULES_OUT, ({ rest }) => says.unrealAfter.test(rest.replace(/\(.*/, ""))],
  ["holds for a while", RULES_OUT, (c) => says.trailingCondition.test(c.tail) || says.during.test(c.subject)],
  ["is about a person", RULES_OUT, ({ subject }) => says.person.test(subject)],
  ["is hedged", RULES_OUT, ({ subject }) => says.hedge.test(subject) && !says.here.test(subject)],
  ["is denied", RULES_OUT, ({ lead }) => says.denial.test(lead)],
  ["is what to look for", RULES_OUT, ({ subject }) => ORDER.test(subject)],
  ["is a legend", RULES_OUT, ({ words }) => LEGEND.test(words) && !words.startsWith("|")],
  ["is a question", RULES_OUT, ({ words }) => /\?\W{0,3}$/.test(words)],
];

const isDated = ({ heading }: Claim): boolean => says.date.test(heading) || /\d:\d\d/.test(heading);
const isIntroduced = ({ leadIn, tableHeader }: Claim): boolean =>
  says.hypothetical.test(leadIn) || says.hypothetical.test(tableHeader) || says.problemColumn.test(tableHeader);
// A list of pitfalls holds both kinds.
const listsCases = ({ heading }: Claim): boolean => says.hypothetical.test(heading.replace(says.pitfalls, ""));

const SETTING: readonly Signal<Claim>[] = [
  ["in a status table", 1, (c) => says.statusColumn.test(c.tableHeader) && !says.hypothetical.test(c.tableHeader)],
  ["among one day's cases", 0, (c) => c.remembered && isDated(c) && isIntroduced(c)],
  ["introduced as a case", -3, isIntroduced],
  ["under a date", 1, isDated],
  ["under a heading on the machine", 2, (c) => says.environmentHeading.test(c.heading) && !says.when.test(c.heading)],
  ["among a memory's cases", -2, (c) => c.remembered && listsCases(c)],
  ["under a heading of cases", -3, listsCases],
  [
    "under a status heading",
    1,
    (c) => says.statusHeading.test(c.heading) || says.here.test(`${c.heading} ${c.leadIn}`),
  ],
  ["in a section of cases", -2, ({ section }) => says.hypothetical.test(section)],
];

export const isWitnessed = ({ words }: Claim): boolean => says.tried.test(words) || says.date.test(words);
const isMarked = ({ words }: Claim): boolean =>
  /[❌⛔🚫🔴⚠✗✘⏸]|\b(?:BROKEN|DEAD|UNAVAILABLE|BLOCKED|CRITICAL)\b/u.test(words);
const isSkillRow = ({ block, remembered }: Claim): boolean => block.type === "row" && !remembered;
// `| symptom | cause | fix |` is advice, whereas `| tool | ❌ |` is a verdict.
const givesStatus = (c: Claim): boolean => isMarked(c) || says.statusColumn.test(c.tableHeader);
const withoutLaterAsides = ({ words, clause }: Claim): string =>
  words.replace(/\([^()]*\)/g, (aside, at: number) => (at > clause.end ? "" : aside));

const STANDING: readonly Signal<Claim>[] = [
  ["in a memory", 2, ({ remembered }) => remembered],
  ["names this machine", 3, (c) => says.here.test(withoutLaterAsides(c))],
  ["rests on a trial", 2, isWitnessed],
  ["speaks of now", 1, (c) => !isWitnessed(c) && says.now.test(c.subject + c.cue + c.rest)],
  ["marked as an alarm", 1, isMarked],
  ["gives up", 1, ({ before, words, after }) => says.givesUp.test(`${before.slice(-80)} ${words} ${after}`)],
  ["a row of status", 1, (c) => isSkillRow(c) && givesStatus(c)],
  ["a row of advice", -2, (c) => isSkillRow(c) && !givesStatus(c)],
  ["the next clause responds", -3, ({ tail }) => says.responds.test(tail)],
];

function claimAt(sentence: Sentence, { start, end }: Span): Claim {
  const { words } = sentence;
  const clause = clauseAround(sentence, { start, end });
  const [subject, cue, rest] = [
    words.slice(clause.start, start),
    words.slice(start, end),
    words.slice(end, clause.end),
  ];
  // A later clause that starts anew is not governed by the words that opened the sentence.
  const lead = words.slice(0, start).replace(/^.*(?: — |\|)/, "");
  return { clause, subject, cue, rest, lead, tail: words.slice(end), standing: 0, ...sentence };
}

type Finder = (sentence: Sentence) => (Claim & { signals: string[]; sure: boolean }) | undefined;

/** Finds the first claim that `cues` names and that weighs enough, by its surroundings and by the signals given. */
export function claims(name: string, cues: RegExp, signals: readonly Signal<Claim>[]): Finder {
  const pattern = everywhere(cues);
  return (sentence) => {
    for (const match of matchesOf(pattern, sentence.words).slice(0, 3)) {
      const claim = claimAt(sentence, spanOf(match));
      if (weighFirst(UNREAL, claim).weight === RULES_OUT) continue;
      const standing = weigh(STANDING, claim, weighFirst(SETTING, claim));
      claim.standing = standing.weight;
      const all = weigh(signals, claim, standing);
      if (all.weight >= ENOUGH - 1) return { ...claim, sure: all.weight >= ENOUGH, signals: [name, ...all.signals] };
    }
    return undefined;
  };
}

/** "X missing: install it" names a case and answers it, as "if" would. */
export function labelsRemedy({ words, after, clause }: Claim): boolean {
  const tail = words.slice(clause.end) + after;
  return /^\s?(?:[:—–|.。]|--? )/.test(tail) && says.remedy.test(tail.slice(0, 120));
}

/** Whether a short, definite subject opens the sentence, as in "pandoc is …" or "the browser tool does …". */
export function namesSubject({ words, subject, clause }: Claim): boolean {
  const opens = /^[^a-z\u3400-\u9fff]*(?:[^:|]{1,40}[:—]\s?)?$/i.test(words.slice(0, clause.start));
  const name = subject.trim();
  return opens && name !== "" && name.length <= 48 && name.split(" ").length <= 6 && !says.pronoun.test(name);
}
