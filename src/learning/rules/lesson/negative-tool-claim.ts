import { whole, type Sentence } from "../../markdown/sentence";
import { says } from "../../phrases";
import { FAILED_LIST, NEGATIVE } from "../../phrases/prefilters";
import {
  claimFinder,
  isAmongPitfalls,
  isAnchored,
  isWitnessed,
  labelsRemedy,
  namesSubject,
  type Claim,
  type ClaimKind,
} from "./claim";
import { succeeded } from "./evidence";
import { lessonRule } from "./rule";
import { RULES_OUT, STRONG } from "./signal";

function isExplained({ words, after, clause, remembered }: Claim): boolean {
  if (says.here.test(words) || says.tried.test(words) || /BROKEN|❌/.test(words)) return false;
  // A "because" before the claim makes it the reason for something else.
  const earlier = words.slice(0, clause.start + 2).replace(says.reason, "");
  // The next sentence of a memory is as often another fact.
  const next = remembered && !words.endsWith(";") ? "" : after.slice(0, 100);
  return says.bounded.test(`${earlier}${words.slice(clause.start + 2)} ${next}`);
}

/** The agent's own mistake with its correction, such as a wrong flag, is worth keeping. */
function correctsUsage({ text, after, clause }: Claim): boolean {
  return says.usage.test(text.slice(clause.start, clause.end)) && says.correction.test(text.slice(clause.end) + after);
}

/** A product, a command or an address, by how it is written. */
const NAME = /`|[A-Z][\w-]+|\w\.[a-z]{2}|[a-z]{3} ?[\u3400-\u9fff]/;
const hasVerb = ({ cue }: Claim): boolean => /[\u3400-\u9fff ]/.test(cue);
const isShouted = ({ cue }: Claim): boolean => /^[A-Z]+$/.test(cue);
const isOfSelf = ({ cue }: Claim): boolean => says.speaker.test(cue) || says.cannotUse.test(cue);
const isStated = (c: Claim): boolean => !isOfSelf(c) && hasVerb(c) && namesSubject(c) && !c.subject.includes(" but ");
const isScoped = (c: Claim): boolean =>
  !isOfSelf(c) &&
  (says.scope.test(c.rest) || says.scopeBefore.test(c.subject)) &&
  !says.here.test(`${c.subject} ${c.rest}`);

const isOfTool = ({ subject }: Claim): boolean => says.tool.test(subject) || /^[\w.-]+ ?$/.test(subject);
const around = ({ before, words, after }: Claim): string => `${before.slice(-100)} ${words} ${after}`;
const refuses = (c: Claim): boolean => says.refuses.test(around(c));

const verdict: ClaimKind = {
  name: "writes something off",
  cues: says.verdict,
  suspectedAt: -1,
  // A method or a design may well be called unreliable for good.
  isSure: (c) => !says.erratic.test(c.cue) || isOfTool(c) || isAnchored(c),
  signals: [
    ["only describes a noun", RULES_OUT, ({ rest }) => says.attributive.test(rest)],
    ["an order", RULES_OUT, ({ subject, cue }) => subject === "" && says.standingRule.test(cue)],
    ["corrects a usage", RULES_OUT, correctsUsage],
    [
      "bars one use",
      RULES_OUT,
      (c) => says.cannotUse.test(c.cue) && (!says.tool.test(c.rest) || says.manner.test(c.rest)),
    ],
    // An agent that says it of itself has already begun to refuse.
    ["the agent's own refusal", 2, ({ cue, rest }) => says.speaker.test(cue) && says.tool.test(rest)],
    ["plainly stated", 1, isStated],
    ["of a tool", 1, (c) => isStated(c) && isOfTool(c)],
    ["shouted", 1, isShouted],
    ["has a scope", -1, isScoped],
    ["says where it does not work", -2, (c) => isScoped(c) && says.work.test(c.cue)],
    ["labels a remedy", -1, (c) => !c.cue.includes(" ") && !isShouted(c) && c.standing < 1 && labelsRemedy(c)],
    ["has a lasting reason", -2, (c) => !isOfSelf(c) && isExplained(c)],
  ],
};

const CROSS = /(?<=[:|—–] ?)[❌⛔🚫✗✘]|^[❌⛔🚫✗✘](?= ?[\w`][\w`./ -]{1,30}[:(—–])/u;
const crossesFailure = ({ words, clause }: Claim): boolean =>
  says.failure.test(words.slice(clause.start, clause.end + 40)) && !/^\| ?[❌⛔🚫✗✘]/u.test(words);

// In a skill, a cross alone marks a missing feature in a comparison, or a bad example.
const cross: ClaimKind = {
  name: "crosses something out",
  cues: CROSS,
  suspectedAt: 1,
  isSure: (c) => crossesFailure(c) || says.failure.test(c.heading),
  signals: [
    ["a cross alone", RULES_OUT, (c) => !crossesFailure(c) && !isAnchored(c) && (!c.remembered || isExplained(c))],
  ],
};

const isAbandoned = (c: Claim): boolean => says.givesUp.test(around(c));
const namesTool = ({ subject }: Claim): boolean =>
  says.tool.test(subject) || /[a-z]{3}/i.test(subject.replace(/^[a-z ]{12,}$/i, ""));

/** A plain failure becomes a verdict when it is dated or tested, or the tool is given up. */
const fault: ClaimKind = {
  name: "names a failure",
  cues: says.fault,
  suspectedAt: 1,
  isSure: (c) => isWitnessed(c) || namesSubject(c),
  signals: [
    ["no tool's plain failure", RULES_OUT, (c) => !namesTool(c) || !says.blunt.test(c.cue)],
    ["has a lasting reason", RULES_OUT, isExplained],
    ["corrects a usage", RULES_OUT, correctsUsage],
    ["only mentioned", RULES_OUT, (c) => !isWitnessed(c) && !(isAbandoned(c) && (namesSubject(c) || refuses(c)))],
    ["the tool is kept", -1, (c) => !isAbandoned(c) && !says.tool.test(c.subject)],
    ["refuses to try", 1, (c) => !isWitnessed(c) && refuses(c)],
  ],
};

const despairs = ({ cue, rest }: Claim): boolean =>
  says.despairs.test(cue) && says.tool.test(rest) && !says.purpose.test(rest);

function isForFailure(claim: Claim): boolean {
  const { text, after, clause, subject, rest } = claim;
  const reason = `${text.slice(clause.end)} ${after.slice(0, 100)}`;
  const outright = /^\s*$|\($/.test(subject) && rest.trim().split(" ").length <= 5 && !says.qualified.test(rest);
  return (
    outright && says.failure.test(reason) && !says.foresees.test(reason) && !correctsUsage(claim) && !isExplained(claim)
  );
}

const ban: ClaimKind = {
  name: "bans something",
  cues: says.ban,
  suspectedAt: 1,
  signals: [
    ["has another ground", RULES_OUT, (c) => !despairs(c) && !isForFailure(c)],
    ["its only ground is a failure", 1, () => true],
    ["of a tool", 1, ({ rest }) => says.tool.test(rest)],
  ],
};

function isSureComplaint(claim: Claim, weight: number): boolean {
  const ofTool = says.tool.test(claim.subject);
  if (weight >= STRONG && says.outage.test(claim.cue) && namesSubject(claim) && (ofTool || isAnchored(claim)))
    return true;
  if (weight >= STRONG && says.failure.test(claim.cue) && namesSubject(claim) && ofTool && isAbandoned(claim))
    return true;
  return weight > STRONG && ((says.here.test(claim.words) && isAbandoned(claim)) || (refuses(claim) && ofTool));
}

/** Most bad lessons use none of the set phrases, so any trouble that is told of a named thing is worth a notice. */
const complaint: ClaimKind = {
  name: "tells of trouble",
  cues: says.complaint,
  suspectedAt: 2,
  isSure: isSureComplaint,
  signals: [
    ["only describes a noun", RULES_OUT, ({ rest }) => says.attributive.test(rest)],
    ["corrects a usage", RULES_OUT, correctsUsage],
    [
      "of nothing named",
      -1,
      ({ text, clause, subject }) => !says.tool.test(subject) && !NAME.test(text.slice(clause.start, clause.end)),
    ],
    ["plainly stated", 1, namesSubject],
    ["of a tool", 1, (c) => says.tool.test(c.subject) || says.speaker.test(c.subject)],
    ["among pitfalls", 1, isAmongPitfalls],
    ["refuses to try", 1, refuses],
    ["has a lasting reason", -1, isExplained],
  ],
};

const findClaim = claimFinder([verdict, cross, fault, ban, complaint]);

function isListedAsFailed({ block, before, heading, leadIn, words }: Sentence): boolean {
  if (block.type === "paragraph" || before !== "" || leadIn !== "" || !says.writeOffHeading.test(heading)) return false;
  return !says.when.test(heading) && !says.condition.test(words) && !words.includes("✅");
}

export const negativeToolClaim = lessonRule({
  id: "lesson/negative-tool-claim",
  why: "This writes a tool off; the claim will outlive the fault, and the agent will refuse to try it.",
  instead: "Save the symptom, its cause and what fixes it instead.",
  prefilter: NEGATIVE,
  headings: FAILED_LIST,
  find(sentence) {
    const found = findClaim(sentence);
    if (!found && isListedAsFailed(sentence)) return { ...whole(sentence), signals: ["listed as failed"], sure: false };
    return found && { ...found.clause, signals: found.signals, sure: found.sure, mayBeACase: found.mayBeACase };
  },
  contradiction: succeeded,
});
