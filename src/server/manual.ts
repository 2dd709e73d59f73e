import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CATALOGUE } from "../learning/catalogue";
import { readText } from "../system/files";

/** The build puts a copy of docs/rules.md beside the bundles, so that links work offline, in any editor. */
const MANUAL = join(__dirname, "rules.md");
const LINES = (readText(MANUAL) ?? "").split(/\r?\n/);

function headingLine(rule: string): number {
  return LINES.indexOf(CATALOGUE.has(rule) ? `### ${rule}` : "### Your own rules");
}

export function ruleLink(rule: string): string | undefined {
  const line = headingLine(rule);
  return line < 0 ? undefined : `${pathToFileURL(MANUAL).href}#L${line + 1}`;
}

/** What the manual says of a built-in rule, with its examples. */
export function ruleSection(rule: string): string {
  const first = headingLine(rule) + 1;
  if (first === 0) return "";
  const end = LINES.findIndex((line, index) => index >= first && /^##+ /.test(line));
  return LINES.slice(first, end < 0 ? undefined : end)
    .join("\n")
    .trim();
}
