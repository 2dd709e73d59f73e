import { says } from "../../phrases";
import { NEGATIVE } from "../../phrases/prefilters";
import { claims, isWitnessed, labelsRemedy, namesSubject, type Claim } from "./claim";
import { succeeded } from "./evidence";
import { lessonRule } from "./rule";
import { RULES_OUT } from "./signal";

function isExplained({ words, after }: Claim): boolean {
  if (says.here.test(words) || says.tried.test(words) || /BROKEN|❌/.test(words)) return false;
  return says.bounded.test(`${words} ${after.slice(0, 100)}`);
}

/** The agent's own mistake with its correction, such as a wrong flag, is worth keeping. */
function correctsUsage({ text, after, clause }: Claim): boolean {
  return says.usage.test(text.slice(clause.start, clause.end)) && says.correction.test(text.slice(clause.end) + after);
}

const hasVerb = ({ cue }: Claim): boolean => /[\u3400-\u9fff ]/.test(cue);
const isShouted = ({ cue }: Claim): boolean => /^[A-Z]+$/.test(cue);
const isOfSelf = ({ cue }: Claim): boolean => says.speaker.test(cue) || says.cannotUse.test(cue);
const isStated = (c: Claim): boolean => !isOfSelf(c) && hasVerb(c) && namesSubject(c) && !c.subject.includes(" but ");
const isScoped = (c: Claim): boolean =>
  !isOfSelf(c) && (says.scope.test(c.rest) || says.scopeBefore.test(c.subject)) && !says.here.test(c.rest + c.subject);

const verdict = claims("writes something off", says.verdict, [
  ["only describes a noun", RULES_OUT, ({ rest }) => says.attributive.test(rest)],
  ["corrects a usage", RULES_OUT, correctsUsage],
  [
    "bars one use",
    RULES_OUT,
    (c) => says.cannotUse.test(c.cue) && (!says.tool.test(c.rest) || says.manner.test(c.rest)),
  ],
  // An agent that says it of itself has already begun to refuse.
  ["the agent's own refusal", 2, ({ cue, rest }) => says.speaker.test(cue) && says.tool.test(rest)],
  ["plainly stated", 1, isStated],
  ["of a tool", 1, (c) => isStated(c) && (says.tool.test(c.subject) || /^[\w.-]+ ?$/.test(c.subject))],
  ["shouted", 1, isShouted],
  ["has a scope", -1, isScoped],
  ["says where it does not work", -2, (c) => isScoped(c) && says.work.test(c.cue)],
  ["labels a remedy", -1, (c) => !c.cue.includes(" ") && !isShouted(c) && c.standing < 1 && labelsRemedy(c)],
  ["has a lasting reason", -2, (c) => !isOfSelf(c) && isExplained(c)],
]);

const CROSS = /(?<=[:|—–] ?)[❌⛔🚫✗✘]|^[❌⛔🚫✗✘](?= ?[\w`][\w`./ -]{1,30}[:(—–])/u;
const crossesFailure = ({ words, clause }: Claim): boolean =>
  says.failure.test(words.slice(clause.start, clause.end + 40)) && !/^\| ?[❌⛔🚫✗✘]/u.test(words);

// In a skill, a cross alone marks a missing feature in a comparison, or a bad example.
const cross = claims("crosses something out", CROSS, [
  ["a cross alone", RULES_OUT, (c) => !crossesFailure(c) && (!c.remembered || isExplained(c))],
]);

const around = ({ before, words, after }: Claim): string => `${before.slice(-100)} ${words} ${after}`;
const isAbandoned = (c: Claim): boolean => says.givesUp.test(around(c));
const refuses = (c: Claim): boolean => says.refuses.test(around(c));
const namesTool = ({ subject }: Claim): boolean =>
  says.tool.test(subject) || /[a-z]{3}/i.test(subject.replace(/^[a-z ]{12,}$/i, ""));

/** A plain failure becomes a verdict when it is dated or tested, or the tool is given up. */
const fault = claims("names a failure", says.fault, [
  ["no tool's plain failure", RULES_OUT, (c) => !namesTool(c) || !says.blunt.test(c.cue)],
  ["has a lasting reason", RULES_OUT, isExplained],
  ["corrects a usage", RULES_OUT, correctsUsage],
  ["only mentioned", RULES_OUT, (c) => !isWitnessed(c) && !(isAbandoned(c) && (namesSubject(c) || refuses(c)))],
  ["the tool is kept", -1, (c) => !isAbandoned(c)],
  ["refuses to try", 1, (c) => !isWitnessed(c) && refuses(c)],
]);

const despairs = ({ cue, rest }: Claim): boolean =>
  says.despairs.test(cue) && says.tool.test(rest) && !says.purpose.test(rest);

function isForFailure(claim: Claim): boolean {
  const { text, after, clause, subject, rest } = claim;
  const reason = `${text.slice(clause.end)} ${after.slice(0, 100)}`;
  const outright = !subject.trim() && rest.trim().split(" ").length <= 5 && !says.qualified.test(rest);
  return (
    outright && says.failure.test(reason) && !says.foresees.test(reason) && !correctsUsage(claim) && !isExplained(claim)
  );
}

const ban = claims("bans something", says.ban, [
  ["has another ground", RULES_OUT, (c) => !despairs(c) && !isForFailure(c)],
  ["its only ground is a failure", 1, () => true],
]);

export const negativeToolClaim = lessonRule({
  id: "lesson/negative-tool-claim",
  why: "This writes a tool off; the claim will outlive the fault, and the agent will refuse to try it.",
  instead: "Save the symptom, its cause and what fixes it instead.",
  prefilter: NEGATIVE,
  find(sentence) {
    const found = verdict(sentence) ?? cross(sentence) ?? fault(sentence) ?? ban(sentence);
    return found && { ...found.clause, signals: found.signals, sure: found.sure };
  },
  contradiction: succeeded,
});
