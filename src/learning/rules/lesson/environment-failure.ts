import { everywhere } from "../../markdown/wording";
import { says } from "../../phrases";
import { NEGATIVE } from "../../phrases/prefilters";
import { claims, labelsRemedy, namesSubject, type Claim } from "./claim";
import { installed, succeeded, variableSet } from "./evidence";
import { lessonRule } from "./rule";
import { RULES_OUT } from "./signal";

const hasVerb = ({ subject, cue }: Claim): boolean => says.verb.test(`${subject.slice(-16)} ${cue}`);
const isConcrete = ({ subject, cue }: Claim): boolean => says.ofAMachine.test(`${subject} ${cue}`);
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

const lack = claims("names a lack", says.lack, [
  ["true in general", RULES_OUT, ({ subject, rest }) => says.generally.test(rest) || says.byDefault.test(subject)],
  ["a limit of the design", RULES_OUT, limitsDesign],
  ["plainly stated", 1, isStated],
  ["of what only a machine lacks", 1, (c) => isConcrete(c) && isStated(c)],
  ["noted beside a name", 1, (c) => c.subject.endsWith("(") && c.rest.startsWith(")") && isConcrete(c)],
  ["lists what is lacking", 1, (c) => !c.subject && /^: ?`/.test(c.words.slice(c.clause.end))],
  ["says what it costs", 1, (c) => says.consequence.test(c.words.slice(c.clause.end)) || says.consequence.test(c.rest)],
  ["labels a remedy", -1, isLabel],
  ["vague", -1, (c) => !isConcrete(c) && says.vague.test(c.cue)],
]);

const LOOSE_HERE = everywhere(says.looseHere);
const said = ({ subject, cue, rest }: Claim): string => (subject + cue + rest).replace(LOOSE_HERE, "");

/** Any failure at all is the environment's once it is pinned on this machine. */
const localFault = claims("names a failure", says.fault, [
  ["not pinned on this machine", RULES_OUT, (c) => !says.here.test(said(c))],
  ["writes a tool off", RULES_OUT, (c) => says.writesOff.test(said(c))],
]);

export const environmentFailure = lessonRule({
  id: "lesson/environment-failure",
  why: "This records what one machine lacked on one day; the agent will go on believing it after that is fixed.",
  instead: 'Save the remedy instead: "If X is missing, install it with …".',
  prefilter: NEGATIVE,
  find(sentence) {
    const found = lack(sentence) ?? (says.here.test(sentence.words) ? localFault(sentence) : undefined);
    if (!found) return undefined;
    const { clause, subject, rest, signals, sure } = found;
    // A claim that names what is lacking needs no subject from the clause before it.
    const standsAlone = /, ?$/.test(subject) && rest.trim() !== "";
    return { start: clause.start + (standsAlone ? subject.length : 0), end: clause.end, signals, sure };
  },
  contradiction: (clause, machine) =>
    variableSet(clause, machine) ?? installed(clause, machine) ?? succeeded(clause, machine),
});
