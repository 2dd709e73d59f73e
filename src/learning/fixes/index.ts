import { isCustom, titled, type Edit, type Finding, type Fix } from "../finding";
import type { Page } from "../markdown/page";
import { RULES } from "../rules";
import { removing } from "./remove";
import { suppressingFile, suppressingLine } from "./suppress";

/** The fixes that put a finding right, the best first. */
export function repairsFor(page: Page, found: Finding): Fix[] {
  if (found.fix) return [found.fix];
  if (!isCustom(found.rule)) return RULES.find(({ id }) => id === found.rule)?.fixes?.(page, found) ?? [];
  return page.blockAt(found.start)?.type === "code" ? [] : titled("Remove this lesson", removing(page, found));
}

export function suppressionsFor(page: Page, found: Finding): Fix[] {
  if (found.rule.startsWith("blacklist/") || found.rule === "safety/unchecked") return [];
  return [
    ...titled(`Suppress ${found.rule} for this line`, suppressingLine(page, found)),
    ...titled(`Suppress ${found.rule} for this file`, suppressingFile(page, found)),
  ];
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const backwards = edits.toSorted((a, b) => b.start - a.start);
  return backwards.reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}
