import { finding, type Finding } from "../../finding";
import { isMemory } from "../../subject";
import type { Block } from "../../markdown/blocks";
import type { Page } from "../../markdown/page";
import { plainOf } from "../../markdown/plain";
import { narrowed } from "../../markdown/search";
import { environmentFailure } from "./environment-failure";
import { contradiction, type Machine } from "./evidence";
import { negativeToolClaim } from "./negative-tool-claim";
import { oneOffResidue } from "./one-off-residue";
import type { LessonRule } from "./rule";
import { sentencesOf } from "./sentence";
import { transientError } from "./transient-error";
import { unprovenMethod } from "./unproven-method";

/** A sentence gets one finding, from the first of these that has one. */
const RULES: readonly LessonRule[] = [
  transientError,
  unprovenMethod,
  environmentFailure,
  negativeToolClaim,
  oneOffResidue,
];

/** Neighbours that share a cue share its test. */
function cuedBy(text: string, rules: readonly LessonRule[]): LessonRule[] {
  const lower = narrowed(text).toLowerCase();
  let passed = false;
  return rules.filter(({ cue }, at) => (passed = cue === rules[at - 1]?.cue ? passed : cue.test(lower)));
}

/** A skill's description goes into every prompt. */
function descriptionOf({ frontmatter, prose, subject, lines }: Page): Block[] {
  if (!frontmatter || subject.kind !== "skill") return [];
  const field = /^(description: *["']?)[^>|\s].*?(?=["']? *$)/m.exec(prose.slice(frontmatter.start, frontmatter.end));
  if (!field) return [];
  const at = frontmatter.start + field.index;
  const over = { quoted: false, heading: "", section: "", leadIn: "", tableHeader: "" };
  const span = { start: at + (field[1]?.length ?? 0), end: at + field[0].length };
  return [{ type: "paragraph", ...span, ...over, extent: [lines.at(at), lines.at(at)] }];
}

export function* lessonFindings(page: Page, machine?: Machine): Generator<Finding> {
  const remembered = isMemory(page.subject);
  const rules = RULES.filter((rule) => rule !== oneOffResidue || page.subject.kind !== "journal");
  const contexts = new Map<string, string>();
  const read = (context: string): string => {
    const text = contexts.get(context) ?? plainOf(context).text;
    contexts.set(context, text);
    return text;
  };
  for (const block of [...descriptionOf(page), ...page.blocks]) {
    if (block.quoted || block.type === "code" || block.type === "header" || block.type === "heading") continue;
    const candidates =
      remembered || /20\d\d/.test(block.heading) ? rules : cuedBy(page.prose.slice(block.start, block.end), rules);
    if (candidates.length === 0) continue;
    const plain = plainOf(page.prose, block);
    const { heading, section, leadIn, tableHeader } = block;
    const setting = {
      heading: read(heading),
      section: read(section),
      leadIn: read(leadIn),
      tableHeader: read(tableHeader),
    };
    for (const sentence of sentencesOf(block, plain, { ...setting, remembered })) {
      for (const rule of candidates) {
        const part = rule.find(sentence);
        if (!part) continue;
        const found = finding(rule.id, sentence.locate(part));
        const evidence = machine && contradiction(rule.id, sentence.text.slice(part.start, part.end), machine);
        yield evidence ? { ...found, evidence, message: `${evidence} ${found.message}` } : found;
        break;
      }
    }
  }
}
