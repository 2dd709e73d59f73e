import { codePoints } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import type { Report, Rule } from "../../rule";
import { quotation } from "../lesson/rule";
import { t } from "../../../text/l10n";

const SEPARATOR = "\n§\n".length;

/** Marks the first line that Claude Code does not load. It trims the file, and cuts it at the end of a line. */
function* cutOff(page: Page, limit: { lines: number; characters: number }): Generator<Report> {
  const { text, lines } = page;
  const start = text.length - text.trimStart().length;
  const last = lines.at(text.trimEnd().length);
  const isTooLong = text.trim().length > limit.characters;
  const firstLost = Math.min(lines.at(start) + limit.lines, isTooLong ? lines.at(start + limit.characters) : Infinity);
  if (firstLost > last) return;
  const words = quotation(page, { start: lines.start(firstLost), end: text.length });
  const message = t(
    "Claude Code loads only the first {lines} lines or {characters} characters of this file, so it never reads lines {first} to {last}, from “{words}” on. Shorten the index, and move details into topic files.",
    { ...limit, first: firstLost + 1, last: last + 1, words },
  );
  yield { ...lines.span(firstLost), message };
}

/** Counts as Hermes does: code points of the distinct entries, trimmed and joined. Marks the first that does not fit. */
export const memoryLimit: Rule = {
  id: "frontmatter/memory-limit",
  severity: "warning",
  why: () => t("Hermes refuses to add to a memory that is over its limit, and Claude Code does not load the rest."),
  instead: () => t("Remove or shorten entries."),
  *check(page) {
    const { lines, subject } = page;
    if (subject.limit === undefined) return;
    if (typeof subject.limit !== "number") {
      yield* cutOff(page, subject.limit);
      return;
    }
    const seen = new Set<string>();
    let total = -SEPARATOR;
    let firstOver: number | undefined;
    for (const [index, { first, end }] of page.entries().entries()) {
      const source = page.slice({ start: index === 0 ? 0 : lines.start(first), end: lines.start(end) });
      const entry = source.replaceAll("\r\n", "\n").trim();
      if (!entry || seen.has(entry)) continue;
      seen.add(entry);
      total += codePoints(entry) + SEPARATOR;
      if (total > subject.limit) firstOver ??= lines.at(lines.start(end) - source.trimStart().length);
    }
    if (firstOver === undefined) return;
    const message = t(
      "This memory holds {total} characters, {over} over Hermes' limit of {limit}, so Hermes refuses to add to it. Remove or shorten entries.",
      { total, over: total - subject.limit, limit: subject.limit },
    );
    yield { ...lines.span(firstOver), message };
  },
};
