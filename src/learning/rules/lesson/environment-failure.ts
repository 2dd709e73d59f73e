import { says } from "../../phrases";
import { NEGATIVE } from "../../phrases/prefilters";
import {
  claimFinder,
  isMarked,
  isAmongPitfalls,
  isAnchored,
  labelsRemedy,
  namesSubject,
  type Claim,
  type ClaimKind,
} from "./claim";
import { installed, succeeded, variableSet } from "./evidence";
import { lessonRule } from "./rule";
import { ENOUGH, RULES_OUT, STRONG } from "./signal";

const hasVerb = ({ subject, cue }: Claim): boolean => says.verb.test(`${subject.slice(-16)} ${cue}`);
const isConcrete = ({ subject, cue }: Claim): boolean => says.ofAMachine.test(`${subject} ${cue}`);
const isVague = (c: Claim): boolean => !isConcrete(c) && says.vague.test(c.cue);
const isLabel = (c: Claim): boolean => !hasVerb(c) && c.subject !== "" && !c.subject.endsWith("(") && labelsRemedy(c);

function isStated(claim: Claim): boolean {
  const { subject, cue, rest } = claim;
  const needsNoVerb = /[\u3400-\u9fff]/.test(cue);
  // "pandoc is not installed" with nothing more is a statement wherever in a sentence it stands.
  const bare = says.install.test(cue) && /^(?!it\b|this\b)[\w`.-]+(?: is)? ?$/i.test(subject) && !rest;
  return (
    (hasVerb(claim) || (needsNoVerb && !isLabel(claim))) && (namesSubject(claim) || bare || (needsNoVerb && !subject))
  );
}

function limitsDesign({ cue, rest, words }: Claim): boolean {
  return says.unavailable.test(cue) && says.within.test(rest) && !says.here.test(words) && !says.tried.test(words);
}

/** Not installed, expired, out of credit, no key set: states that only one machine or account can be in. */
const isFlat = ({ subject, cue, rest }: Claim): boolean =>
  says.flatLack.test(cue) || (says.unset.test(cue + rest) && says.credential.test(subject + cue));

function isSureLack(claim: Claim, weight: number): boolean {
  if (isVague(claim)) return says.here.test(claim.words) || weight >= STRONG;
  if (isAnchored(claim) || (claim.block.type === "row" && isMarked(claim))) return true;
  // "On logout the token is revoked" and "the test runner has no browser" may tell how the thing is made.
  if (says.occasion.test(claim.subject)) return false;
  return !says.hasNone.test(claim.cue) || isFlat(claim) || (claim.remembered && weight >= STRONG);
}

const lack: ClaimKind = {
  name: "names a lack",
  cues: says.lack,
  suspectedAt: 0,
  isSure: isSureLack,
  signals: [
    ["true in general", RULES_OUT, ({ subject, rest }) => says.generally.test(rest) || says.byDefault.test(subject)],
    ["says what is not needed", RULES_OUT, (c) => /^no /i.test(c.cue) && !c.subject && !c.remembered && !isAnchored(c)],
    ["a limit of the design", RULES_OUT, limitsDesign],
    ["plainly stated", 1, isStated],
    ["of what only a machine lacks", 1, (c) => isConcrete(c) && isStated(c)],
    ["noted beside a name", 1, (c) => c.subject.endsWith("(") && c.rest.startsWith(")") && isConcrete(c)],
    ["lists what is lacking", 1, (c) => !c.subject && /^: ?`/.test(c.words.slice(c.clause.end))],
    [
      "says what it costs",
      1,
      (c) => says.consequence.test(c.words.slice(c.clause.end)) || says.consequence.test(c.rest),
    ],
    [
      "a named program is not installed",
      1,
      (c) => !isStated(c) && says.install.test(c.cue) && hasVerb(c) && /`(?: \w+)? ?$/.test(c.subject),
    ],
    ["labels a remedy", -1, isLabel],
    ["the writer's own impression", 1, ({ cue }) => says.impression.test(cue)],
    ["among pitfalls", 1, (c) => isFlat(c) && isAmongPitfalls(c)],
    ["vague", -1, isVague],
  ],
};

const said = ({ subject, cue, rest }: Claim): string => subject + cue + rest;

/** Any failure at all is the environment's once it is pinned on this machine. */
const localFault: ClaimKind = {
  name: "names a failure",
  cues: says.fault,
  suspectedAt: ENOUGH,
  signals: [
    ["not pinned on this machine", RULES_OUT, (c) => !says.here.test(said(c))],
    ["writes a tool off", RULES_OUT, (c) => says.writesOff.test(said(c))],
  ],
};

const [findLack, findAny] = [claimFinder([lack]), claimFinder([lack, localFault])];

export const environmentFailure = lessonRule({
  id: "lesson/environment-failure",
  why: "This records what one machine lacked on one day; the agent will go on believing it after that is fixed.",
  instead: 'Save the remedy instead: "If X is missing, install it with …".',
  prefilter: NEGATIVE,
  find(sentence) {
    const found = says.here.test(sentence.words) ? findAny(sentence) : findLack(sentence);
    if (!found) return undefined;
    const { clause, subject, rest, signals, sure, mayBeACase } = found;
    // A claim that names what is lacking needs no subject from the clause before it.
    const standsAlone = /, ?$/.test(subject) && rest.trim() !== "";
    return { start: clause.start + (standsAlone ? subject.length : 0), end: clause.end, signals, sure, mayBeACase };
  },
  contradiction: (clause, machine) =>
    variableSet(clause, machine) ?? installed(clause, machine) ?? succeeded(clause, machine),
});
