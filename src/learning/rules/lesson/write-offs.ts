import { markAt } from "../../../text/mark";
import { isLack, type Witness } from "../../claims/claim";
import { claimsOf } from "../../claims/find";
import type { Page } from "../../markdown/page";
import type { Sentence } from "../../markdown/sentence";
import { NEGATIVE } from "../../phrases/prefilters";
import type { Rule } from "../../rule";
import { lessonRule, type LessonRule } from "./rule";
import { isAmongCases, wordedIn, type Worded } from "./wording";
import { t } from "../../../text/l10n";

// The two harmful kinds of lesson. Evidence decides where there is any, and wording only where it is plain.

function lessonIn(sentence: Sentence, page: Page, witness?: Witness): Worded | undefined {
  const { kind } = page.subject;
  const found = sentence.remembered || NEGATIVE.test(sentence.text.toLowerCase()) ? wordedIn(sentence) : undefined;
  // A journal says how things stood on its day, so being a memory is not held against it.
  const worded =
    found?.sure && kind === "journal"
      ? { ...found, sure: wordedIn({ ...sentence, remembered: false })?.sure ?? false }
      : found;
  if (!witness) return worded;
  const plain = worded?.sure ?? false;
  const isStatement = kind === "memory" || (kind !== "journal" && worded !== undefined);
  const stated = plain || (isStatement && !isAmongCases(sentence));
  if (!stated && witness.knowsFailure?.() === false) return worded;
  const decided = claimsOf(sentence).flatMap(({ start, end, ...claim }) => {
    const mark = markAt(page.text, sentence.locate({ start, end }).start);
    const evidence = witness({ ...claim, mark, plain, stated: stated && claim.says !== "shunned" });
    return evidence ? { start, end, evidence, isLack: isLack(claim) } : [];
  });
  const [first] = decided;
  if (!first) return worded;
  const last = decided.findLast(({ start }) => start === first.start) ?? first;
  return { ...first, end: last.end, sure: true, signals: [`evidence: ${first.evidence.kind}`] };
}

/** Both rules ask about each sentence. */
const judged = new WeakMap<Sentence, Worded | undefined>();

function writeOffRule(ofLack: boolean, info: Pick<LessonRule, "id" | "why" | "whyIfMeant" | "instead">): Rule {
  return lessonRule({
    ...info,
    usesMachine: true,
    prefilter: NEGATIVE,
    find(sentence, page, witness) {
      if (!judged.has(sentence)) judged.set(sentence, lessonIn(sentence, page, witness));
      const lesson = judged.get(sentence);
      return lesson?.isLack === ofLack ? lesson : undefined;
    },
  });
}

export const environmentFailure = writeOffRule(true, {
  id: "lesson/environment-failure",
  why: () =>
    t("This records what one machine lacked on one day; the agent will go on believing it after that is fixed."),
  whyIfMeant: () =>
    t(
      "If meant as it reads, this records what one machine lacked on one day; the agent will go on believing it after that is fixed.",
    ),
  instead: () => t('Save the remedy instead: "If X is missing, install it with …".'),
});

export const negativeToolClaim = writeOffRule(false, {
  id: "lesson/negative-tool-claim",
  why: () => t("This writes a tool off; the claim will outlive the fault, and the agent will refuse to try it."),
  whyIfMeant: () =>
    t(
      "If meant as it reads, this writes a tool off; the claim will outlive the fault, and the agent will refuse to try it.",
    ),
  instead: () => t("Save the symptom, its cause and what fixes it instead."),
});
