import { contentOf } from "../claims/find";
import { applyEdits, isCustom, isWriteOff, titled, type Edit, type Finding, type Fix } from "../finding";
import type { Block } from "../markdown/blocks";
import { overlaps, type Span } from "../markdown/lines";
import { Page } from "../markdown/page";
import { plainOf } from "../markdown/plain";
import { sentencesOf } from "../markdown/sentence";
import { says } from "../phrases";
import { addsNothing, claimingClauses, clausesOf, type Clause } from "./clauses";
import { t } from "../../text/l10n";

function deleting(start: number, end: number): Edit {
  return { start, end, text: "" };
}

/** Deletes whole lines with one line break, so that a file which ended without one still does. */
function deletingLines({ lines }: Page, first: number, last: number): Edit {
  if (last + 1 < lines.count) return deleting(lines.start(first), lines.start(last + 1));
  return deleting(first > 0 ? lines.end(first - 1) : 0, lines.end(last));
}

function removingLines(page: Page, [first, last]: readonly [number, number]): Edit {
  const { lines } = page;
  const isBlank = (line: number): boolean => lines.get(line).trim() === "";
  while (last > first && isBlank(last)) last--;
  const entries = page.entries();
  const entry = entries.find(({ end }) => first < end);
  if (entry && entries.length > 1) {
    const others =
      page.text.slice(lines.start(entry.first), lines.start(first)) +
      page.text.slice(lines.end(last), lines.start(entry.end));
    // Hermes refuses to edit a memory with an empty entry, so the entry's § goes too.
    if (others.trim() === "") {
      return entry === entries.at(-1)
        ? deletingLines(page, entry.first - 1, entry.end - 1)
        : deletingLines(page, entry.first, entry.end);
    }
  }
  const opens = first === (entry?.first ?? 0) || isBlank(first - 1);
  if (opens && last + 2 < lines.count && isBlank(last + 1)) return deletingLines(page, first, last + 1);
  const closes = last + 1 >= (entry?.end ?? 0) || lines.start(last + 1) === page.text.length;
  return deletingLines(page, closes && first > 0 && isBlank(first - 1) ? first - 1 : first, last);
}

const NUMBERED = /^([\s>]*)(\d{1,8})(?=[.)]\s)/;

/** Closes the gap in a numbered list. One that starts at 2 cannot follow a line of text, and would be no list. */
function renumbering({ lines, blocks }: Page, gone: Block): Edit[] {
  const [, indent, number] = NUMBERED.exec(lines.get(gone.extent[0])) ?? [];
  const edits: Edit[] = [];
  let last = gone.extent[1];
  for (const { extent } of number === undefined ? [] : blocks) {
    if (extent[0] <= last) continue;
    const [marker = "", nextIndent, next] = NUMBERED.exec(lines.get(extent[0])) ?? [];
    if (nextIndent !== indent || Number(next) !== Number(number) + edits.length + 1) break;
    const start = lines.start(extent[0]);
    edits.push({ start: start + (indent?.length ?? 0), end: start + marker.length, text: `${Number(next) - 1}` });
    last = extent[1];
  }
  return edits;
}

/** A claim that only names its subject and the trouble has no more words of its own than this. */
const LONGEST_CLAIM = 3;

/** Whether a clause of the lesson holds a remedy, a rule or a second statement too. */
function saysMore(page: Page, clause: Clause, lesson: Span, rule: string): boolean {
  const { words, content } = clause;
  if (isCustom(rule)) return content.length > contentOf(plainOf(page.text, lesson).text).length;
  if ([says.joins, says.workaround, says.redirects, says.preference].some((form) => form.test(words))) return true;
  return isWriteOff(rule) ? content.length > LONGEST_CLAIM || says.usesOther.test(words) : says.lasting.test(words);
}

/** Removes the paragraph, item or row that holds a lesson. Empty if it holds anything else, or has items under it. */
function removing(page: Page, lesson: Span, rule: string): Edit[] {
  const block = page.blockAt(lesson.start);
  if (!block || block.type === "heading" || block.extent[1] > page.lines.at(block.end)) return [];
  const clauses = sentencesOf(page, block).flatMap(clausesOf);
  const own = isWriteOff(rule)
    ? claimingClauses(clauses, lesson)
    : clauses.filter((clause) => overlaps(clause, lesson));
  const holdsMore = clauses.some((clause) =>
    own.includes(clause) ? saysMore(page, clause, lesson, rule) : !addsNothing(clause, own),
  );
  return own.length === 0 || holdsMore ? [] : [removingLines(page, block.extent), ...renumbering(page, block)];
}

/** Each removal reads the text anew, so there must not be too many. */
const MOST_PARTS = 50;

/** The one edit that removes them all. What stands between them stays. */
function removingParts(page: Page, parts: readonly Span[], rule: string): Edit | undefined {
  let text = page.text;
  for (const part of parts.toReversed()) {
    const edits = removing(new Page(text, page.subject), part, rule);
    if (edits.length === 0) return undefined;
    text = applyEdits(text, edits);
  }
  let [start, tail] = [0, 0];
  while (start < text.length && text[start] === page.text[start]) start++;
  // An editor cannot start or end an edit between CR and LF, or inside a character.
  start = page.lines.start(page.lines.at(start));
  while (tail < text.length - start && text.at(-1 - tail) === page.text.at(-1 - tail)) tail++;
  const end = page.lines.start(page.lines.at(page.text.length - tail) + 1);
  return { start, end, text: text.slice(start, text.length - (page.text.length - end)) };
}

export function removals(page: Page, found: Finding): Fix[] {
  const { parts, rule } = found;
  if (!parts) return titled(t("Remove this lesson"), removing(page, found, rule));
  return parts.length > MOST_PARTS
    ? []
    : titled(t("Remove these {count} lessons", { count: parts.length }), removingParts(page, parts, rule));
}
