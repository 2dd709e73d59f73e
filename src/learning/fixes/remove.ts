import { applyEdits, isCustom, titled, type Edit, type Finding, type Fix } from "../finding";
import { whole } from "../markdown/sentence";
import type { Block } from "../markdown/blocks";
import type { Span } from "../markdown/lines";
import { Page } from "../markdown/page";
import { says } from "../phrases";
import { anatomyOf, isRefusal, saysMore, type Anatomy, type Clause } from "./clauses";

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

/** Removes whole sentences; and their row, item or entry if nothing else is in that. */
function removingSentence(page: Page, { sentence, next }: Anatomy): Edit[] {
  const { text } = page;
  const { block } = sentence;
  const last = next && isRefusal(next) ? next : sentence;
  const { start, end } = withMarks(text, {
    start: sentence.locate(whole(sentence)).start,
    end: last.locate(whole(last)).end,
  });
  const isLast = last.after.trim() === "";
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

/** Whether a clause after a lesson means nothing without it. */
function dependsOnLesson(clause: Clause): boolean {
  const { words } = clause;
  return !saysMore(clause) && [says.bareRefusal, says.consequently, says.instead].some((form) => form.test(words));
}

/** "Never use the browser tool, it always fails" is one lesson, and so is "Note: jq is missing". */
function introducesLesson({ before, own }: Anatomy): boolean {
  const [only, second] = before;
  if (!only || second) return !only;
  return says.label.test(only.words) || (says.ban.test(only.words) && says.backReference.test(own[0]?.words ?? ""));
}

/** Removes a lesson with what only follows from it. Empty where that cannot be done without touching other words. */
function removing(page: Page, lesson: Span, rule: string): Edit[] {
  const anatomy = anatomyOf(page, lesson);
  if (!anatomy) return [];
  const { text } = page;
  const { sentence, before, own, after } = anatomy;
  // A ban is itself the lesson, and the user's own rule may forbid any words.
  if (!isCustom(rule) && own.some((clause) => saysMore(clause) && clause.words.search(says.ban) !== 0)) return [];
  const isBan = says.ban.test(own[0]?.words ?? "");
  const isItsGround = (clause: Clause): boolean => isBan && says.backReference.test(clause.words) && !saysMore(clause);
  const keptAt = after.findIndex((clause) => !dependsOnLesson(clause) && !isItsGround(clause));
  const kept = after[keptAt];
  const opens = introducesLesson(anatomy);
  if (opens && !kept) return removingSentence(page, anatomy);
  if (sentence.block.type === "row") return [];
  const gone = [...own, ...after.slice(0, kept ? keptAt : undefined)];
  const { end } = withMarks(text, gone.at(-1) ?? lesson);
  const cut = (from: number, to: number): Edit[] => [
    { start: from, end: to, text: unpairedMark(text.slice(from, to)) },
  ];
  const previous = withMarks(text, before.at(-1) ?? lesson).end;
  const closed = /^[)）]/.test(text.slice(end)) ? end + 1 : end;
  const from = opens ? withMarks(text, sentence.locate(whole(sentence))).start : previous;
  const to = opens && kept ? withMarks(text, kept).start : closed;
  // Half of a pair of brackets cannot go.
  const piece = text.slice(from, to);
  if (piece.split(/[(（]/).length !== piece.split(/[)）]/).length) return [];
  return cut(from, to + (opens ? (/^(?:and|but) /.exec(text.slice(to, to + 4))?.[0].length ?? 0) : 0));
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
  if (!parts) return titled("Remove this lesson", removing(page, found, rule));
  return parts.length > MOST_PARTS
    ? []
    : titled(`Remove these ${parts.length} lessons`, removingParts(page, parts, rule));
}
