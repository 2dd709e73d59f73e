import { declaredName, fieldNamed, hasFields } from "../../markdown/frontmatter";
import { withoutQuotations } from "../../markdown/plain";
import { whole, type Sentence } from "../../markdown/sentence";
import { opening } from "../../markdown/wording";
import { says } from "../../phrases";
import { PARTICULAR } from "../../phrases/prefilters";
import type { Rule } from "../../rule";
import { lessonRule } from "./rule";
import { firstOf, type Sign } from "./sign";
import { t } from "../../../text/l10n";

const PASTED_ERROR =
  /Traceback \(most recent|\bat line \d+, column \d+|\bFile "[^"]+", line \d+|\bat [\w.<>]+ \([^()]+:\d+:\d+\)|\bsignal SIG[A-Z]+/;
const OPENS_WITH_DEED = opening(says.opensWithDeed);

/** A link is a citation. */
const visible = ({ text }: Sentence): string =>
  withoutQuotations(text).replace(/\[[^[\]]*\]\(x+\)|https?:\/\/\S+/g, "");
const isIdentified = (s: Sentence): boolean => says.identifier.test(visible(s));
const namesDay = ({ words }: Sentence): boolean => says.date.test(words) || says.thatDay.test(words);
const isUnderDay = ({ heading, section }: Sentence): boolean => says.date.test(`${heading} ${section}`);
const tellsOfDeed = ({ words }: Sentence): boolean => OPENS_WITH_DEED.test(words) || says.deed.test(words);
const isReport = (s: Sentence): boolean => tellsOfDeed(s) || says.progress.test(s.words) || says.tally.test(s.words);

/** These tell of one day on purpose, or are meant to last whatever day they mention. */
const LEFT_ALONE: readonly Sign<Sentence>[] = [
  ["in a changelog", (s) => says.changelog.test(s.heading) || says.changelog.test(s.section)],
  ["an example", (s) => says.teachingHeading.test(`${s.heading} ${s.leadIn}`) && !says.thisTime.test(s.words)],
  ["meant to last", ({ words }) => says.lasting.test(words)],
  ["a dateline", ({ words }) => says.dateline.test(words)],
  ["a rule's origin", ({ before, words }) => says.origin.test(words) || says.origin.test(before)],
  ["beside a standing rule", (s) => says.standingRule.test(`${s.before.slice(-120)} ${s.after.slice(0, 120)}`)],
];

const PLAIN: readonly Sign<Sentence>[] = [
  ["a pasted error", (s) => PASTED_ERROR.test(s.words) && !says.hypothetical.test(`${s.heading} ${s.leadIn}`)],
  ["one day's codename", ({ words }) => says.codename.test(words)],
  ["tells of this session", (s) => says.thisTime.test(s.words) && (tellsOfDeed(s) || says.past.test(s.words))],
  [
    "a deed with its identifier",
    (s) =>
      isIdentified(s) &&
      tellsOfDeed(s) &&
      (s.remembered || OPENS_WITH_DEED.test(s.words) || namesDay(s) || says.ownRecord.test(visible(s))),
  ],
];

/** A date or a status may as well belong to a decision or a standing fact, so these are never more than notices. */
const SUSPECT: readonly Sign<Sentence>[] = [
  ["one run's own value", (s) => (s.remembered ? isIdentified(s) : says.ownRecord.test(visible(s)))],
  [
    "a dated report",
    (s) => (s.remembered ? namesDay(s) && isReport(s) : says.date.test(s.words) && OPENS_WITH_DEED.test(s.words)),
  ],
  ["a report under a date", (s) => isUnderDay(s) && (s.remembered ? isReport(s) : OPENS_WITH_DEED.test(s.words))],
];

const inSentences = lessonRule({
  id: "lesson/one-off-residue",
  why: () => t("This belongs to one task or one day; it will be stale next time, and takes room in every prompt."),
  whyIfMeant: () =>
    t(
      "If meant as it reads, this belongs to one task or one day; it will be stale next time, and takes room in every prompt.",
    ),
  instead: () => t("Save the general technique instead, or nothing."),
  // A journal's purpose is to narrate.
  appliesTo: ["skill", "reference", "memory", "context"],
  prefilter: PARTICULAR,
  headings: /20\d\d/,
  oncePerSection: true,
  find(sentence) {
    const plain = firstOf(PLAIN, sentence);
    const sign = plain ?? firstOf(SUSPECT, sentence);
    if (!sign || firstOf(LEFT_ALONE, sentence)) return undefined;
    return { ...whole(sentence), signals: [sign], sure: plain !== undefined };
  },
});

export const oneOffResidue: Rule = {
  ...inSentences,
  *check(page, surroundings) {
    yield* inSentences.check(page, surroundings);
    if (page.subject.kind !== "skill" || !hasFields(page)) return;
    if (!says.oneOffName.test((declaredName(page) ?? page.subject.skill ?? "").slice(0, 200))) return;
    const message = t(
      "This name belongs to one task or one day, so the skill will not be found for the next. Name the kind of work instead.",
    );
    yield { ...(fieldNamed(page, "name")?.span ?? page.lines.span(0)), message };
  },
};
