import { isScalar } from "yaml";
import { excerpt } from "../../../text/excerpt";
import { evidenceText, type Evidence, type Witness } from "../../claims/claim";
import { titled } from "../../finding";
import { conditioning } from "../../fixes/condition";
import { removals } from "../../fixes/remove";
import type { Block } from "../../markdown/blocks";
import { fieldNamed } from "../../markdown/frontmatter";
import { lastAtOrBefore, type Span } from "../../markdown/lines";
import { perPage, type Page } from "../../markdown/page";
import { narrowed } from "../../markdown/search";
import { sentencesOf, type Sentence } from "../../markdown/sentence";
import type { Report, Rule, RuleInfo } from "../../rule";
import { isMemory } from "../../subject";
import { secretsIn } from "../safety/credential";
import { t } from "../../../text/l10n";

export interface Lesson extends Span {
  signals: string[];
  /** Without this it is only a notice. */
  sure: boolean;
  evidence?: Evidence;
}

export interface LessonRule extends Omit<RuleInfo, "severity">, Pick<Rule, "appliesTo"> {
  /** Stands for `why` in a notice. */
  whyIfMeant?: () => string;
  /** Outside memories, and without a failure to go by, the rule reads only the sentences that pass this. */
  prefilter: RegExp;
  /** It also reads every block under a heading that passes this. */
  headings?: RegExp;
  /** Its lessons come in heaps, so those of one section make one finding. */
  oncePerSection?: boolean;
  /** The part of the sentence to underline, if it is such a lesson. */
  find(sentence: Sentence, page: Page, witness?: Witness): Lesson | undefined;
}

/** A skill's description goes into every prompt. */
function description(page: Page): Block[] {
  const field = page.subject.kind === "skill" ? fieldNamed(page, "description") : undefined;
  if (!field || /^[>|]/.test(page.slice(field.span))) return [];
  const quote = Number(isScalar(field.node) && field.node.type !== "PLAIN");
  const line = page.lines.at(field.keySpan.start);
  const span = { start: field.span.start + quote, end: Math.min(field.span.end - quote, page.lines.end(line)) };
  const over = { quoted: false, heading: "", section: "", leadIn: "", tableHeader: "" };
  return [{ type: "paragraph", ...span, ...over, extent: [line, line] }];
}

/** A block in which the author speaks. Its sentences are worked out when a rule first asks for them. */
interface Passage {
  block: Block;
  lower: string;
  sentences?: Sentence[];
}

const passagesOf = perPage((page): Passage[] =>
  [...description(page), ...page.blocks]
    .filter(({ quoted, type }) => !quoted && (type === "paragraph" || type === "item" || type === "row"))
    .map((block) => ({ block, lower: narrowed(page.prose.slice(block.start, block.end)).toLowerCase() })),
);

function sentencesFor(page: Page, { prefilter, headings, usesMachine }: LessonRule, witness?: Witness): Sentence[] {
  // After a failure, any wording may write its subject off.
  const readsWhole = isMemory(page.subject) || Boolean(usesMachine && witness?.knowsFailure?.());
  const chosen: Sentence[] = [];
  let heading = "";
  let readsAll = readsWhole;
  for (const passage of passagesOf(page)) {
    const { block, lower } = passage;
    if (block.heading !== heading) readsAll = readsWhole || (headings?.test(block.heading) ?? false);
    heading = block.heading;
    if (!readsAll && !prefilter.test(lower)) continue;
    passage.sentences ??= sentencesOf(page, block);
    const alone = passage.sentences.length === 1;
    for (const sentence of passage.sentences)
      if (readsAll || alone || prefilter.test(sentence.text.toLowerCase())) chosen.push(sentence);
  }
  return chosen;
}

type Found = Report & { block: Block };

function* lessonsIn(page: Page, rule: LessonRule, witness?: Witness): Generator<Found> {
  for (const sentence of sentencesFor(page, rule, witness)) {
    const lesson = rule.find(sentence, page, witness);
    if (!lesson) continue;
    const { signals, sure, evidence } = lesson;
    const { start } = sentence.locate({ start: 0, end: 0 });
    const severity = sure ? "warning" : "info";
    yield { ...sentence.locate(lesson), severity, signals, evidence, sentence: start, block: sentence.block };
  }
}

/** Joins what stands under one heading, or in one entry of a memory. */
function bySection(page: Page, found: Iterable<Found>): Report[] {
  const heaps: [Found, ...Found[]][] = [];
  for (const one of found) {
    const heap = heaps.at(-1);
    const last = heap?.at(-1);
    const sameHeading = last?.block.heading === one.block.heading;
    if (heap && sameHeading && !/^(?:§|#+ )/m.test(page.text.slice(last.end, one.start))) heap.push(one);
    else heaps.push([one]);
  }
  return heaps.map((heap) => {
    if (heap.length === 1) return heap[0];
    const sure = heap.some(({ severity }) => severity === "warning");
    return {
      start: heap[0].start,
      end: (heap.at(-1) ?? heap[0]).end,
      severity: sure ? "warning" : "info",
      signals: [...new Set(heap.flatMap(({ signals = [] }) => signals))],
      parts: heap.map(({ start, end }) => ({ start, end })),
    };
  });
}

/** It stops short of a credential, which may be in a form that the redaction does not know. */
export function quotation(page: Page, { start, end }: Span): string {
  const secrets = secretsIn(page);
  const at = lastAtOrBefore(secrets, start, (secret) => secret.start);
  const first = [secrets[at], secrets[at + 1]].find((secret) => secret && secret.start < end && secret.end > start);
  const shown = page.prose.slice(start, first?.start ?? end);
  return excerpt(shown.replaceAll("**", "") + (first ? "…" : ""), 80);
}

/** A row of the Problems panel shows only the message, so that opens with the words. */
function worded(page: Page, { why, whyIfMeant = why, instead }: LessonRule, report: Report): Report {
  const { start, end, severity, signals, evidence, parts, sentence } = report;
  const words = quotation(page, parts?.[0] ?? report);
  const opening = parts
    ? t("“{words}” and {count} more in this section:", { words, count: parts.length - 1 })
    : t("“{words}”:", { words });
  const claim = severity === "info" ? whyIfMeant() : why();
  const message = [opening, evidence && evidenceText(evidence), claim, instead()].filter(Boolean).join(" ");
  return { start, end, severity, signals, evidence, parts, sentence, message, quotes: true };
}

export function lessonRule(rule: LessonRule): Rule {
  return {
    severity: "warning",
    // The instructions describe bad lessons in order to forbid them.
    appliesTo: ["skill", "reference", "memory", "journal", "context"],
    check(page, { witness }) {
      const found = lessonsIn(page, rule, witness);
      return (rule.oncePerSection ? bySection(page, found) : [...found]).map((one) => worded(page, rule, one));
    },
    fixes: (page, found) => [
      ...removals(page, found),
      ...titled(t("Rewrite as a condition"), conditioning(page, found)),
    ],
    ...rule,
  };
}
