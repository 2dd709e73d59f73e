import type { Edit } from "../finding";
import { sentenceAt, whole } from "../markdown/sentence";
import type { Block } from "../markdown/blocks";
import type { Span } from "../markdown/lines";
import type { Page } from "../markdown/page";
import { neighboursOf } from "./clauses";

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

/** Takes in the emphasis marks at the ends of a span. */
export function withMarks(text: string, { start, end }: Span): Span {
  while (text[start - 1] === "*") start--;
  while (text[end] === "*" || text[end] === "\ufe0f") end++;
  return { start, end };
}

/** The half of a pair of bold marks that must stay when a piece of text goes. */
export function unpairedMark(text: string): string {
  return text.split("**").length % 2 === 0 ? "**" : "";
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

/** What stands under an item stays, and the first of it takes the item's place. */
function removingBlock(page: Page, block: Block): Edit[] {
  const under = page.blocks.find(({ start }) => start > block.end && page.lines.at(start) <= block.extent[1]);
  if (!under) return [removingLines(page, block.extent), ...renumbering(page, block)];
  return [deleting(block.start, under.end - page.slice(under).trimStart().length)];
}

/** Removes a lesson with what follows from it; and its sentence, row, item or entry if nothing else is in that. */
export function removing(page: Page, lesson: Span): Edit[] {
  const sentence = sentenceAt(page, lesson.start);
  if (!sentence) return [];
  const { text } = page;
  const { block } = sentence;
  const { start, end } = withMarks(text, sentence.locate(whole(sentence)));
  const cut = (from: number, to: number): Edit[] => [
    { start: from, end: to, text: unpairedMark(text.slice(from, to)) },
  ];
  const { before, after } =
    block.type === "row" ? { before: false, after: false } : neighboursOf(page, sentence, lesson);
  const clause = withMarks(text, lesson);
  if (before) {
    const comma = start + text.slice(start, clause.start).search(/[,，、][^,，、]*$/);
    return cut(comma, after ? clause.end : start + text.slice(start, end).replace(/[.;!。；！]+$/, "").length);
  }
  if (after) return cut(start, end - text.slice(clause.end, end).replace(/^\s*[,，、]\s*(?:(?:and|but) )?/, "").length);
  const isLast = sentence.after.trim() === "";
  if (sentence.before.trim() === "" && isLast) return removingBlock(page, block);
  const kept = unpairedMark(text.slice(start, end));
  if (!isLast)
    return [{ start, end: block.end - text.slice(end, block.end).replace(/^[\s>]+/, "").length, text: kept }];
  const from = block.start + text.slice(block.start, start).trimEnd().length;
  const joined = /[;；]/.exec(text.charAt(from - 1))?.[0];
  return [
    joined ? { start: from - 1, end, text: (joined === ";" ? "." : "。") + kept } : { start: from, end, text: kept },
  ];
}
