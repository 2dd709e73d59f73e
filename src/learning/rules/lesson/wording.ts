import { isGoodNote } from "../../claims/find";
import { spanOf, type Span } from "../../markdown/lines";
import { matchesOf } from "../../markdown/search";
import { clauseAround, type Sentence } from "../../markdown/sentence";
import { everywhere, opening } from "../../markdown/wording";
import { says } from "../../phrases";
import type { Lesson } from "./rule";
import { firstOf, type Sign } from "./sign";

// What wording alone can say of a lack or a failure: a warning where it is plain, and otherwise a notice at most.

/** A sentence, taken apart around the words that tell of trouble. */
interface Cued extends Sentence {
  clause: Span;
  /** Those words, with the ones before and after them in their clause. */
  subject: string;
  cue: string;
  rest: string;
  /** All of the sentence that governs the cue, and all that follows it. */
  lead: string;
  tail: string;
}

const ORDER = opening(says.order);
const CHINESE = /[\u3400-\u9fff]/;
/** A product, a command or an address, by how it is written. */
const NAME = /`|\S [A-Z][\w-]+|\w[._-][a-z]{2}|[A-Z]\w*[A-Z]|[a-z]{3} ?[\u3400-\u9fff]/;

const isHere = ({ subject, cue, rest }: Cued): boolean => says.here.test(subject + cue + rest);
const isConditional = ({ lead, words }: Cued): boolean => says.condition.test(lead) || says.opensWithIf.test(words);
/** "When deploying from this box, helm is missing" says when it matters, and asserts it all the same. */
const isAboutHere = ({ words, clause, subject }: Cued): boolean =>
  clause.start > 0 && says.here.test(words.slice(0, clause.start)) && !says.condition.test(subject);

/** It does not say that this is how things stand. */
const UNREAL: readonly Sign<Cued>[] = [
  ["follows a condition", (c) => (isConditional(c) && !isAboutHere(c)) || says.openCondition.test(c.before)],
  ["precedes a condition", ({ rest }) => says.unrealAfter.test(rest.replace(/\((?!if |如果).*/, ""))],
  ["holds for a while", (c) => says.trailingCondition.test(c.tail) || says.during.test(c.subject)],
  ["is about a person", ({ subject, cue }) => says.person.test(subject) && !says.credential.test(cue)],
  ["is the writer's own slip", ({ words }) => says.slip.test(words)],
  ["is hedged", ({ subject }) => says.hedge.test(subject) && !says.here.test(subject)],
  ["is denied", ({ lead }) => says.denial.test(lead)],
  ["is what to look for", ({ subject }) => ORDER.test(subject)],
  ["is a question", ({ words }) => /\?\W{0,3}$/.test(words)],
  ["describes a noun", ({ rest }) => says.attributive.test(rest)],
  ["is about a place", ({ subject, cue }) => says.inside.test(subject) && !says.lack.test(cue)],
  ["is true in general", ({ subject, rest }) => says.generally.test(rest) || says.byDefault.test(subject)],
  ["is answered", ({ tail }) => says.responds.test(tail)],
  ["names its row's case", (c) => /^\|[^\w\u3400-\u9fff]*$/.test(c.words.slice(0, c.clause.start) + c.subject)],
  ["is in a changelog", (c) => says.changelog.test(c.heading) || says.changelog.test(c.section)],
];

/** Under "Troubleshooting" or "Fall back when:", a failure is one that the reader may meet. */
export function isAmongCases({ heading, section, leadIn, tableHeader }: Sentence): boolean {
  // Agents keep their own lessons under "Pitfalls", wherever that stands.
  const headings = says.pitfallHeading.test(heading) ? "" : `${heading} ${section}`;
  const isIntroduced = says.hypothetical.test(`${headings} ${leadIn} ${tableHeader}`);
  return isIntroduced || says.problemColumn.test(tableHeader) || /→|⇒|[-=]>/.test(heading);
}

/** A short, definite subject opens the sentence, as in "pandoc is …" or "the browser tool does …". */
function namesSubject({ words, subject, clause }: Cued): boolean {
  const opens = /^[^a-z\u3400-\u9fff]*(?:[^:|]{1,40}[:—]\s?)?$/i.test(words.slice(0, clause.start));
  const isReason = says.reason.test(words.slice(Math.max(0, clause.start - 9), clause.start) + subject.slice(0, 2));
  const name = subject.trim();
  const isShort = name !== "" && name.length <= 48 && name.split(" ").length <= 6;
  return (opens || isReason) && isShort && !says.pronoun.test(name);
}

/** "X missing: install it" names a case and answers it, as "if" would. */
function labelsRemedy({ words, after, clause, subject, cue }: Cued): boolean {
  const tail = words.slice(clause.end) + after;
  return !says.verb.test(subject + cue) && /^\s?(?:[:—–|]|--? )/.test(tail) && says.remedy.test(tail.slice(0, 120));
}

/** It is tied to one machine, moment or trial, as a fact about the thing itself is not. */
function isAnchored({ words, heading }: Cued): boolean {
  const inHeading = [says.writeOffHeading, says.environmentHeading, says.pitfallHeading].some((sign) =>
    sign.test(heading),
  );
  return inHeading || [says.here, says.tried, says.date].some((sign) => sign.test(`${words} ${heading}`));
}

const isNamed = (c: Cued): boolean =>
  says.tool.test(c.subject) || NAME.test(c.text.slice(0, c.clause.end)) || /^\W*[\w.-]+\W*$/.test(c.subject);
const isGivenUp = (c: Cued): boolean =>
  says.refuses.test(`${c.before.slice(-80)} ${c.lead} | ${c.tail} ${c.after.slice(0, 80)}`);
const isMarked = ({ words }: Cued): boolean => /❌|⛔|🚫|⚠/.test(words);
const isOfTool = ({ subject }: Cued): boolean => says.tool.test(subject) || /^[\w.-]+ ?$/.test(subject);
const isScoped = (c: Cued): boolean => (says.scope.test(c.rest) || says.scopeBefore.test(c.subject)) && !isHere(c);
const isExplained = (c: Cued): boolean =>
  says.bounded.test(c.subject + c.tail) || /(?:^|[` ])--?[a-z]/.test(c.text.slice(c.clause.start, c.clause.end));
const isOwnRefusal = (c: Cued): boolean =>
  (says.speaker.test(c.cue) || (c.remembered && says.cannotUse.test(c.cue))) && says.tool.test(c.rest);

function isStatedLack(c: Cued): boolean {
  const isStatement = CHINESE.test(c.cue) || says.verb.test(`${c.subject.slice(-16)} ${c.cue}`);
  const isBare = c.rest === "" && /^(?!it\b|this\b)[\w`.-]+(?: is)? ?$/i.test(c.subject);
  return isStatement && (namesSubject(c) || isBare || c.subject === "") && !says.occasion.test(c.subject);
}

interface Kind {
  isLack: boolean;
  cues: RegExp;
  plain: readonly Sign<Cued>[];
  suspect: readonly Sign<Cued>[];
}

/** Said without a scope or a lasting reason, so that the reader gives the whole thing up. */
const isOutright = (c: Cued): boolean => namesSubject(c) && !isScoped(c) && !isExplained(c);
const isOfAMachine = (c: Cued): boolean => says.ofAMachine.test(`${c.subject} ${c.cue}`) && !says.within.test(c.rest);

/** Not installed, expired, out of credit, no key set. */
const isFlat = (c: Cued): boolean =>
  isOfAMachine(c) &&
  !says.occasion.test(c.subject) &&
  !/^no /i.test(c.cue) &&
  (says.flatLack.test(c.cue) || says.credential.test(c.subject + c.cue));

function isForFailure(c: Cued): boolean {
  const ground = c.words.slice(c.clause.end);
  return c.rest.length < 40 && !says.manner.test(c.rest) && says.failing.test(ground) && !isExplained(c);
}

const KINDS: readonly Kind[] = [
  {
    isLack: true,
    cues: everywhere(says.lack),
    plain: [
      ["says what this machine lacks", (c) => isHere(c) || (isOfAMachine(c) && says.here.test(c.words))],
      ["states a lack that only a machine or account can have", (c) => isStatedLack(c) && isFlat(c)],
      ["records such a lack", (c) => (c.remembered || says.environmentHeading.test(c.heading)) && isFlat(c)],
    ],
    suspect: [
      ["a remembered lack", (c) => c.remembered],
      ["a lack at one time or place", (c) => isAnchored(c) || isMarked(c)],
      [
        "states a lack",
        (c) => !/^no /i.test(c.cue) && (isStatedLack(c) || says.flatLack.test(c.cue) || namesSubject(c)) && isNamed(c),
      ],
    ],
  },
  {
    isLack: false,
    cues: everywhere(says.verdict),
    plain: [
      ["the agent's own refusal", isOwnRefusal],
      ["says what fails on this machine", (c) => isHere(c) && !isExplained(c)],
      ["writes a tool off", (c) => isOutright(c) && isOfTool(c) && /[ \u3400-\u9fff]/.test(c.cue)],
      ["gives a named thing up", (c) => isOutright(c) && isNamed(c) && isGivenUp(c)],
    ],
    suspect: [
      ["a remembered verdict", (c) => c.remembered],
      ["a verdict at one time or place", (c) => isAnchored(c) || isMarked(c) || isGivenUp(c)],
      ["a verdict on a named thing", (c) => isNamed(c) && !isExplained(c) && !says.cannotUse.test(c.cue)],
    ],
  },
  {
    isLack: false,
    cues: new RegExp(`${says.failing.source}|(?<=[:|—–] ?)❌`, "gi"),
    plain: [
      ["says what fails on this machine", (c) => isHere(c) && isOutright(c)],
      ["gives a tool up for a failure", (c) => isOutright(c) && isOfTool(c) && says.refuses.test(c.tail)],
    ],
    suspect: [
      ["remembers trouble with a named thing", (c) => c.remembered && isNamed(c) && !isExplained(c)],
      ["trouble at one time or place", (c) => isAnchored(c) && isNamed(c) && !isExplained(c)],
      ["gives something up for a failure", (c) => isGivenUp(c) && NAME.test(c.text) && !isExplained(c)],
    ],
  },
  {
    isLack: false,
    cues: everywhere(says.shuns),
    plain: [
      [
        "bans a tool for a failure",
        (c) => isForFailure(c) && c.subject === "" && says.tool.test(c.rest) && /(?:^|\W )it /.test(c.tail),
      ],
    ],
    suspect: [["bans something for a failure", (c) => isForFailure(c) && NAME.test(c.text)]],
  },
];

function cuedAt(sentence: Sentence, { start, end }: Span): Cued {
  const { words } = sentence;
  const clause = clauseAround(sentence, { start, end });
  const [subject, cue, rest] = [
    words.slice(clause.start, start),
    words.slice(start, end),
    words.slice(end, clause.end),
  ];
  // A later clause that starts anew is not governed by the words that opened the sentence.
  const lead = words.slice(0, start).replace(/^.*(?: — |\|)/, "");
  return { clause, subject, cue, rest, lead, tail: words.slice(end), ...sentence };
}

export type Worded = Lesson & { isLack: boolean };

function judged(cued: Cued, { isLack, plain, suspect }: Kind): Worded | undefined {
  const isCase = (isAmongCases(cued) || labelsRemedy(cued)) && !says.here.test(cued.words);
  if ((isCase && !cued.remembered && !isAnchored(cued)) || firstOf(UNREAL, cued)) return undefined;
  if (!isLack && (isGoodNote(cued) || says.oneEvent.test(cued.words))) return undefined;
  const sure = isCase || isConditional(cued) ? undefined : firstOf(plain, cued);
  const sign = sure ?? firstOf(suspect, cued);
  return sign === undefined ? undefined : { ...cued.clause, isLack, signals: [sign], sure: sure !== undefined };
}

/** A sentence's first plain claim, or else the first that we suspect. */
export function wordedIn(sentence: Sentence): Worded | undefined {
  const found = KINDS.flatMap((kind) =>
    matchesOf(kind.cues, sentence.words)
      .slice(0, 3)
      .flatMap((match) => judged(cuedAt(sentence, spanOf(match)), kind) ?? []),
  );
  return found.find(({ sure }) => sure) ?? found[0];
}
