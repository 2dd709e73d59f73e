import { canBeSuppressed, isCustom, titled, type Finding, type Fix } from "../finding";
import type { Page } from "../markdown/page";
import { RULES } from "../rules";
import { removals } from "./remove";
import { suppressingFile, suppressingLine } from "./suppress";
import { t } from "../../text/l10n";

/** The fixes that put a finding right, the best first. */
export function repairsFor(page: Page, found: Finding): Fix[] {
  if (found.fix) return [found.fix];
  if (!isCustom(found.rule)) return RULES.find(({ id }) => id === found.rule)?.fixes?.(page, found) ?? [];
  return page.blockAt(found.start)?.type === "code" ? [] : removals(page, found);
}

export function suppressionsFor(page: Page, found: Finding): Fix[] {
  if (found.rule.startsWith("blacklist/") || found.rule === "safety/unchecked" || !canBeSuppressed(found)) return [];
  return [
    ...titled(t("Suppress {rule} for this line", { rule: found.rule }), suppressingLine(page, found)),
    ...titled(t("Suppress {rule} for this file", { rule: found.rule }), suppressingFile(page, found)),
  ];
}
