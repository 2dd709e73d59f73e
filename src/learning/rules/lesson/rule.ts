import { isScalar } from "yaml";
import { titled } from "../../finding";
import { conditioning } from "../../fixes/condition";
import { removing } from "../../fixes/remove";
import type { Block } from "../../markdown/blocks";
import { fieldNamed } from "../../markdown/frontmatter";
import type { Span } from "../../markdown/lines";
import { perPage, type Page } from "../../markdown/page";
import { narrowed } from "../../markdown/search";
import { sentencesOf, type Sentence } from "../../markdown/sentence";
import type { Rule, RuleInfo } from "../../rule";
import { isMemory } from "../../subject";
import type { Machine } from "./evidence";

export interface Lesson extends Span {
  signals: string[];
  /** Without this it is only a notice, unless the machine contradicts it. */
  sure: boolean;
}

export interface LessonRule extends Omit<RuleInfo, "severity">, Pick<Rule, "appliesTo"> {
  /** Outside memories and dated sections, the rule reads only the blocks that pass this. */
  prefilter: RegExp;
  /** The part of the sentence to underline, if it is such a lesson. */
  find(sentence: Sentence): Lesson | undefined;
  /** A sentence that says how the machine contradicts that part, if it does. */
  contradiction?(clause: string, machine: Machine): string | undefined;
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

/** The blocks in which the author speaks, each with its sentences once a rule has asked for them. */
const passagesOf = perPage((page): { block: Block; lower: string; sentences?: Sentence[] }[] =>
  [...description(page), ...page.blocks]
    .filter(({ quoted, type }) => !quoted && (type === "paragraph" || type === "item" || type === "row"))
    .map((block) => ({ block, lower: narrowed(page.prose.slice(block.start, block.end)).toLowerCase() })),
);

export function lessonRule(rule: LessonRule): Rule {
  return {
    severity: "warning",
    // The instructions describe bad lessons in order to forbid them.
    appliesTo: ["skill", "reference", "memory", "journal", "context"],
    usesMachine: "contradiction" in rule,
    *check(page, { machine }) {
      for (const passage of passagesOf(page)) {
        const { block, lower } = passage;
        if (!isMemory(page.subject) && !rule.prefilter.test(lower) && !/20\d\d/.test(block.heading)) continue;
        for (const sentence of (passage.sentences ??= sentencesOf(page, block))) {
          const lesson = rule.find(sentence);
          if (!lesson) continue;
          const evidence = machine && rule.contradiction?.(sentence.text.slice(lesson.start, lesson.end), machine);
          const { start } = sentence.locate({ start: 0, end: 0 });
          const severity = lesson.sure || evidence ? "warning" : "info";
          yield { ...sentence.locate(lesson), severity, signals: lesson.signals, evidence, sentence: start };
        }
      }
    },
    fixes: (page, found) => [
      ...titled("Remove this lesson", removing(page, found)),
      ...titled("Rewrite as a condition", conditioning(page, found)),
    ],
    ...rule,
  };
}
