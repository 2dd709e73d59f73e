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

const isConditional = ({ lead, words }: Claim): boolean => says.condition.test(lead) || says.opensWithIf.test(words);
/** "When deploying from this box, helm is missing" says when it matters, and asserts it all the same. */
const isAboutHere = ({ words, clause, subject }: Claim): boolean =>
  clause.start > 0 && says.here.test(words.slice(0, clause.start)) && !says.condition.test(subject);

const UNREAL: readonly Signal<Claim>[] = [
  ["follows a condition", RULES_OUT, (c) => isConditional(c) && !isAboutHere(c)],
  ["continues a condition", RULES_OUT, ({ before }) => says.openCondition.test(before)],
  ["precedes a condition", RULES_OUT, ({ rest }) => says.unrealAfter.test(rest.replace(/\(.*/, ""))],
  ["holds for a while", RULES_OUT, (c) => says.trailingCondition.test(c.tail) || says.during.test(c.subject)],
  ["is about a person", RULES_OUT, ({ subject, cue }) => says.person.test(subject) && !says.credential.test(cue)],
  ["is hedged", RULES_OUT, ({ subject }) => says.hedge.test(subject) && !says.here.test(subject)],
  ["is denied", RULES_OUT, ({ lead }) => says.denial.test(lead)],
  ["is what to look for", RULES_OUT, ({ subject }) => ORDER.test(subject)],
  ["is a legend", RULES_OUT, ({ words }) => LEGEND.test(words) && !words.startsWith("|")],
  [
    "names its row's case",
    RULES_OUT,
    (c) => c.block.type === "row" && /^\|[^\w\u3400-\u9fff]*$/.test(c.words.slice(0, c.clause.start) + c.subject),
  ],
  ["is a question", RULES_OUT, ({ words }) => /\?\W{0,3}$/.test(words)],
];

const isDated = ({ heading }: Claim): boolean => says.date.test(heading) || /\d:\d\d/.test(heading);
const isIntroduced = ({ leadIn, tableHeader }: Claim): boolean =>
  says.hypothetical.test(leadIn) || says.hypothetical.test(tableHeader) || says.problemColumn.test(tableHeader);
// A list of pitfalls holds both kinds.
const listsCases = ({ heading }: Claim): boolean => says.hypothetical.test(heading.replace(says.pitfalls, ""));

const SETTING: readonly Signal<Claim>[] = [
  [
    "under a heading that writes it off",
    2,
    (c) =>
      says.writeOffHeading.test(c.heading) &&
      !says.when.test(c.heading) &&
      !isIntroduced(c) &&
      !says.hypothetical.test(c.section),
  ],
  ["under a heading of trials", 2, (c) => says.tried.test(c.heading) && !says.hypothetical.test(c.tableHeader)],
  ["in a changelog", RULES_OUT, (c) => says.changelog.test(c.heading) || says.changelog.test(c.section)],
  [
    "in a glossary of states",
    -3,
    ({ tableHeader }) =>
      says.statusColumn.test(tableHeader.split("|", 2).join()) && says.glossaryColumn.test(tableHeader),
  ],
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

export const isAmongPitfalls = ({ heading, section }: Claim): boolean =>
  says.pitfallHeading.test(`${heading} ${section}`);
export const isWitnessed = ({ words }: Claim): boolean => says.tried.test(words) || says.date.test(words);
export const isMarked = ({ words }: Claim): boolean =>
  /[❌⛔🚫🔴⚠✗✘⏸]|\b(?:BROKEN|DEAD|UNAVAILABLE|BLOCKED|CRITICAL)\b/u.test(words);
const isSkillRow = ({ block, remembered }: Claim): boolean => block.type === "row" && !remembered;
// `| symptom | cause | fix |` is advice, whereas `| tool | ❌ |` is a verdict.
const givesStatus = (c: Claim): boolean => isMarked(c) || says.statusColumn.test(c.tableHeader);
const withoutLaterAsides = ({ words, clause }: Claim): string =>
  words.replace(/\([^()]*\)/g, (aside, at: number) => (at > clause.end ? "" : aside));

const STANDING: readonly Signal<Claim>[] = [
  ["in a memory", 2, ({ remembered }) => remembered],
  ["names this machine", 3, (c) => says.here.test(withoutLaterAsides(c))],
  ["may mean this machine", 1, (c) => says.looseHere.test(withoutLaterAsides(c)) && !says.here.test(c.words)],
  ["rests on a trial", 2, isWitnessed],
  ["speaks of now", 1, (c) => !isWitnessed(c) && says.now.test(c.subject + c.cue + c.rest)],
  ["marked as an alarm", 1, isMarked],
  [
    "gives up",
    1,
    ({ before, words, cue, after }) =>
      says.givesUp.test(`${before.slice(-80)} ${says.ban.test(cue) ? words : words.replace(cue, " ")} ${after}`),
  ],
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

/** It may describe a case that the reader could meet, so not even the machine's evidence makes it sure. */
const MAY_BE_A_CASE: readonly Signal<Claim>[] = [
  ["follows a condition", 0, isConditional],
  [
    "under a branch's heading",
    0,
    (c) => (/→|⇒|[-=]>/.test(c.heading) || says.when.test(c.heading)) && !says.here.test(c.words),
  ],
  [
    "in a skill's list of cases",
    0,
    (c) => !c.remembered && (isIntroduced(c) || listsCases(c)) && !says.here.test(c.words),
  ],
  [
    "a skill's label for a remedy",
    0,
    (c) =>
      !c.remembered &&
      c.standing < ENOUGH &&
      !says.verb.test(c.subject + c.cue) &&
      /\w$/.test(c.cue) &&
      c.rest === "" &&
      labelsRemedy(c),
  ],
];

/** What keeps a claim at a notice, however much it weighs. */
const DOUBTS: readonly Signal<Claim>[] = [
  ["only an impression", 0, (c) => says.impression.test(c.lead + c.cue) && !isMarked(c)],
  ["an aside", 0, (c) => /\([^)]*$/.test(c.lead) && !/\($/.test(c.lead) && !says.here.test(c.words) && !isWitnessed(c)],
];

/** One way of claiming a lack or a failure. */
export interface ClaimKind {
  name: string;
  cues: RegExp;
  signals: readonly Signal<Claim>[];
  /** The least weight at which it is suspected. */
  suspectedAt: number;
  /** What else must hold, beyond enough weight and no doubt, for us to be sure. */
  isSure?(claim: Claim, weight: number): boolean;
}

export type Judged = Claim & { signals: string[]; sure: boolean; mayBeACase: boolean };

/** Finds a sentence's first claim that we are sure of, or else the first that we suspect. */
export function claimFinder(kinds: readonly ClaimKind[]): (sentence: Sentence) => Judged | undefined {
  const searches = kinds.map((kind) => ({ kind, pattern: everywhere(kind.cues) }));
  return (sentence) => {
    let suspected: Judged | undefined;
    for (const { kind, pattern } of searches) {
      for (const match of matchesOf(pattern, sentence.words).slice(0, 3)) {
        const judged = judge(claimAt(sentence, spanOf(match)), kind);
        if (judged?.sure) return judged;
        suspected ??= judged;
      }
    }
    return suspected;
  };
}

function judge(claim: Claim, kind: ClaimKind): Judged | undefined {
  if (weighFirst(UNREAL, claim).weight === RULES_OUT) return undefined;
  const standing = weigh(STANDING, claim, weighFirst(SETTING, claim));
  claim.standing = standing.weight;
  const { weight, signals } = weigh(kind.signals, claim, standing);
  if (weight < kind.suspectedAt) return undefined;
  const cases = weigh(MAY_BE_A_CASE, claim);
  const doubts = weigh(DOUBTS, claim, cases).signals;
  const sure = doubts.length === 0 && weight >= ENOUGH && (kind.isSure?.(claim, weight) ?? true);
  return { ...claim, signals: [kind.name, ...signals, ...doubts], sure, mayBeACase: cases.signals.length > 0 };
}

/** Whether the claim is tied to one machine, one moment or one trial, as a fact about the thing itself is not. */
export function isAnchored(claim: Claim): boolean {
  const { words, heading, subject, cue, rest } = claim;
  if (says.here.test(words) || isWitnessed(claim) || says.now.test(subject + cue + rest)) return true;
  if (claim.remembered && isMarked(claim)) return true;
  return (
    says.writeOffHeading.test(heading) ||
    isDated(claim) ||
    says.tried.test(heading) ||
    says.here.test(heading) ||
    says.environmentHeading.test(heading)
  );
}

/** "X missing: install it" names a case and answers it, as "if" would. */
export function labelsRemedy({ words, after, clause }: Claim): boolean {
  const tail = words.slice(clause.end) + after;
  return /^\s?(?:[:—–|.]|--? )/.test(tail) && says.remedy.test(tail.slice(0, 120));
}

/** Whether a short, definite subject opens the sentence, as in "pandoc is …" or "the browser tool does …". */
export function namesSubject({ words, subject, clause }: Claim): boolean {
  const opens = /^[^a-z\u3400-\u9fff]*(?:[^:|]{1,40}[:—]\s?)?$/i.test(words.slice(0, clause.start));
  const isReason = says.reason.test(words.slice(Math.max(0, clause.start - 9), clause.start) + subject.slice(0, 2));
  const name = subject.trim();
  return (
    (opens || isReason) && name !== "" && name.length <= 48 && name.split(" ").length <= 6 && !says.pronoun.test(name)
  );
}
