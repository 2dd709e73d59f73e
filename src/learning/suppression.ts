import { familyOf, type Finding } from "./finding";
import type { Page } from "./markdown/page";
import { DIRECTIVE } from "./markdown/directive";

const WHOLE_FILE = -1;
const EVERY_RULE = "*";

/** A test of whether a comment in the page silences a finding. */
export function suppressionsOf(page: Page): (finding: Finding) => boolean {
  if (page.prose === page.text) return () => false;
  const silenced = new Set<string>();
  for (const { 1: reach, 2: list = "", index } of page.text.matchAll(DIRECTIVE)) {
    const line = page.lines.at(index);
    const shown = page.text[index - 1] === "`" || (reach === "file" && page.blockAt(index)?.type === "code");
    if (shown) continue;
    const lines = { file: WHOLE_FILE, line, "next-line": line + 1 };
    const target = lines[reach as keyof typeof lines];
    for (const rule of list.match(/[^\s,]+/g) ?? [EVERY_RULE]) silenced.add(`${target} ${rule}`);
  }
  return ({ rule, start, end }) => {
    if (silenced.size === 0) return false;
    const block = page.blockAt(start);
    // A comment inside fenced code would be part of the code, so one before the fence covers all of it.
    const fence = block?.type === "code" ? [block.extent[0]] : [];
    const names = [rule, familyOf(rule), EVERY_RULE];
    const lines = [WHOLE_FILE, page.lines.at(start), page.lines.at(end), ...fence];
    return lines.some((line) => names.some((name) => silenced.has(`${line} ${name}`)));
  };
}
