import { declaredName, fieldNamed, hasFields } from "../../markdown/frontmatter";
import { withoutQuotations } from "../../markdown/plain";
import { whole, type Sentence } from "../../markdown/sentence";
import { opening } from "../../markdown/wording";
import { says } from "../../phrases";
import { PARTICULAR } from "../../phrases/prefilters";
import type { Rule } from "../../rule";
import { lessonRule } from "./rule";
import { ENOUGH, RULES_OUT, STRONG, weigh, weighFirst, type Signal, type Weighed } from "./signal";

const PASTED_ERROR =
  /Traceback \(most recent|\bat line \d+, column \d+|\bFile "[^"]+", line \d+|\bat [\w.<>]+ \([^()]+:\d+:\d+\)|\bsignal SIG[A-Z]+/;
const OPENS_WITH_DEED = opening(says.opensWithDeed);

/** A link is a citation. */
const visible = ({ text }: Sentence): string =>
  withoutQuotations(text).replace(/\[[^[\]]*\]\(x+\)|https?:\/\/\S+/g, "");
const isIdentified = (s: Sentence): boolean => says.identifier.test(visible(s));
const isLasting = ({ words }: Sentence): boolean => says.lasting.test(words);
const namesDay = ({ words }: Sentence): boolean => says.date.test(words) || says.thatDay.test(words);
const teaches = ({ heading, leadIn }: Sentence): boolean => says.teachingHeading.test(`${heading} ${leadIn}`);
// "Backups (updated 2026-05-03)" dates a standing section, where "2026-05-03: backups" opens a log.
const isStamped = ({ heading, section }: Sentence): boolean => says.stamp.test(`${heading} ${section}`);
const isOfOneDay = ({ heading, section }: Sentence): boolean =>
  says.date.test(`${heading} ${section}`) || says.clock.test(`${heading} ${section}`) || says.thatDay.test(heading);

const SETTING: readonly Signal<Sentence>[] = [
  ["under a dated heading that teaches", 0, (s) => teaches(s) && (isStamped(s) || isOfOneDay(s))],
  ["under a stamped heading", 1, isStamped],
  ["under one day's heading", 2, isOfOneDay],
  ["under a memory's heading that teaches", -1, (s) => s.remembered && teaches(s)],
  ["under a heading that teaches", -3, teaches],
  ["under a log's heading", 1, (s) => s.remembered && says.logHeading.test(s.heading)],
];

const REPORTS: readonly Signal<Sentence>[] = [
  ["opens with a deed", 2, ({ words }) => OPENS_WITH_DEED.test(words)],
  ["tells of a deed", 1, ({ words }) => says.deed.test(words) && !OPENS_WITH_DEED.test(words)],
  ["reports progress", 1, ({ words }) => says.progress.test(words)],
  ["gives a tally", 1, ({ words }) => says.tally.test(words)],
  ["quotes an error", 1, ({ text }) => PASTED_ERROR.test(text)],
];
const IDENTIFIED: Signal<Sentence> = ["holds an identifier", 2, isIdentified];
const LASTING: Signal<Sentence> = ["meant to last", -2, isLasting];

/** What is weighed beside a sentence: its setting, and how much of a report it is. */
interface Entry extends Sentence {
  setting: number;
  told: number;
}

const isInChangelog = (s: Sentence): boolean => says.changelog.test(s.heading) || says.changelog.test(s.section);

/** These tell of one day on purpose. */
const LEFT_ALONE: readonly Signal<Sentence>[] = [
  ["in a changelog", RULES_OUT, isInChangelog],
  ["a dateline", RULES_OUT, ({ words }) => says.dateline.test(words)],
  ["a rule's origin", RULES_OUT, ({ before, words }) => says.origin.test(words) || says.origin.test(before)],
  [
    "beside a standing rule",
    RULES_OUT,
    ({ before, after }) => says.standingRule.test(`${before.slice(-120)} ${after.slice(0, 120)}`),
  ],
];

const CERTAIN: readonly Signal<Sentence>[] = [
  [
    "a pasted error",
    STRONG,
    (s) => PASTED_ERROR.test(s.words) && !isLasting(s) && !says.hypothetical.test(`${s.heading} ${s.leadIn}`),
  ],
  ["one day's codename", STRONG, ({ words }) => says.codename.test(words)],
];

const PARTICULARS: readonly Signal<Sentence>[] = [
  ...REPORTS,
  IDENTIFIED,
  ["names a day", 1, namesDay],
  ["names an hour", 1, ({ words }) => says.clock.test(words)],
  ["unfinished work", 1, ({ words }) => says.unfinished.test(words)],
];

const isLogEntry = ({ heading, words }: Entry): boolean =>
  (says.clock.test(heading) && /^[^:|]{1,24}:./.test(words)) || says.wentWrong.test(words);

const IN_MEMORY: readonly Signal<Entry>[] = [
  ["nothing particular", RULES_OUT, (e) => e.told === 0 && !(e.setting === 2 && isLogEntry(e))],
  ["an example", -1, (e) => e.setting < 0 && !isIdentified(e)],
  LASTING,
];

function inMemory(sentence: Sentence, setting: Weighed): Weighed {
  const all = weigh(PARTICULARS, sentence, setting);
  return weigh(IN_MEMORY, { setting: setting.weight, told: all.weight - setting.weight, ...sentence }, all);
}

const isRecord = (e: Entry): boolean => e.setting >= 0 && !isLasting(e);
/** Under a heading such as "Session 2026-06-14", a skill has become a diary. */
const isInDiary = ({ setting, heading, block }: Entry): boolean =>
  setting === 2 && block.type !== "paragraph" && says.date.test(heading) && says.diary.test(heading);
const isPast = ({ words }: Entry): boolean => OPENS_WITH_DEED.test(words) || says.past.test(words);

const RECORDS: readonly Signal<Entry>[] = [
  ["tells of this session", STRONG, (e) => says.thisTime.test(e.words) && isPast(e) && isRecord(e)],
  ["one run's own value", ENOUGH, (e) => says.ownRecord.test(visible(e)) && isRecord(e)],
  [
    "a log's label",
    STRONG,
    (e) => says.logLabel.test(e.words) && (says.date.test(e.words) || e.setting === 2) && !isInDiary(e),
  ],
];

/** A skill describes work in these same words, so there only a particular event counts: an anchor and a report. */
const EVENT: readonly Signal<Entry>[] = [
  ["no event", RULES_OUT, (e) => !isInDiary(e) && (e.told <= 0 || !(isIdentified(e) || namesDay(e) || e.setting > 0))],
  ["in a skill", -1, (e) => !isInDiary(e)],
  ["nothing identifies it", -1, (e) => !isInDiary(e) && !isIdentified(e)],
  IDENTIFIED,
  ["names a day", 1, namesDay],
  ["gives its date", 1, ({ words }) => says.date.test(words)],
  LASTING,
];

const NO_EVENT: readonly Signal<Entry>[] = [
  ["no anchor", RULES_OUT, (e) => e.setting <= 0 && !isIdentified(e) && !namesDay(e) && !says.thisTime.test(e.words)],
];
const TOLD: readonly Signal<Sentence>[] = [...REPORTS, ["only a tick", -1, ({ words }) => /[✅⏳🔄]/u.test(words)]];

function inSkill(sentence: Sentence, setting: Weighed): Weighed {
  const entry = { setting: setting.weight, told: 0, ...sentence };
  const excuse = weighFirst(NO_EVENT, entry);
  if (excuse.weight === RULES_OUT) return excuse;
  const record = weighFirst(RECORDS, entry);
  if (record.weight >= ENOUGH) return record;
  const report = weigh(TOLD, sentence);
  entry.told = Math.min(ENOUGH, report.weight);
  return weigh(EVENT, entry, { weight: setting.weight + entry.told, signals: [...setting.signals, ...report.signals] });
}

/** A date, an hour or an id alone may as well be a schedule's, or a citation. */
function tellsOfEvent(sentence: Sentence): boolean {
  const { words, remembered } = sentence;
  if (says.thisTime.test(words) || says.logLabel.test(words)) return true;
  if (isIdentified(sentence) && !remembered)
    return OPENS_WITH_DEED.test(words) || ((says.ownRecord.test(words) || namesDay(sentence)) && says.deed.test(words));
  return isIdentified(sentence) || weigh(TOLD, sentence).weight > 0;
}

const inSentences = lessonRule({
  id: "lesson/one-off-residue",
  why: "This belongs to one task or one day; it will be stale next time, and takes room in every prompt.",
  instead: "Save the general technique instead, or nothing.",
  // A journal's purpose is to narrate.
  appliesTo: ["skill", "reference", "memory", "context"],
  prefilter: PARTICULAR,
  headings: /20\d\d/,
  oncePerSection: true,
  find(sentence) {
    const certain = weighFirst(CERTAIN, sentence);
    const weighed = sentence.remembered ? inMemory : inSkill;
    const { weight, signals } = certain.weight > 0 ? certain : weighed(sentence, weighFirst(SETTING, sentence));
    if (weight < ENOUGH || weighFirst(LEFT_ALONE, sentence).weight === RULES_OUT) return undefined;
    return {
      ...whole(sentence),
      signals,
      sure: certain.weight > 0 || tellsOfEvent(sentence),
    };
  },
});

export const oneOffResidue: Rule = {
  ...inSentences,
  *check(page, surroundings) {
    yield* inSentences.check(page, surroundings);
    if (page.subject.kind !== "skill" || !hasFields(page)) return;
    if (!says.oneOffName.test((declaredName(page) ?? page.subject.skill ?? "").slice(0, 200))) return;
    const message =
      "This name belongs to one task or one day, so the skill will not be found for the next. Name the kind of work instead.";
    yield { ...(fieldNamed(page, "name")?.span ?? page.lines.span(0)), message };
  },
};
