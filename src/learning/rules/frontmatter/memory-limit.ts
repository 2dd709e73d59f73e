import { codePoints } from "../../markdown/lines";
import type { Rule } from "../../rule";

const SEPARATOR = "\n§\n".length;

/** Counts as Hermes does: code points of the distinct entries, trimmed and joined. Marks the first that does not fit. */
export const memoryLimit: Rule = {
  id: "frontmatter/memory-limit",
  severity: "warning",
  why: "Hermes refuses to add to a memory that is over its limit.",
  instead: "Remove or shorten entries.",
  *check(page) {
    const { lines, subject } = page;
    if (subject.limit === undefined) return;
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
    const message = `This memory holds ${total} characters, ${total - subject.limit} over Hermes' limit of ${subject.limit}, so Hermes refuses to add to it. Remove or shorten entries.`;
    yield { ...lines.span(firstOver), message };
  },
};
