import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

export const duplicateFrontmatter: Rule = {
  id: "frontmatter/duplicate",
  severity: "warning",
  why: () => t("Only the first frontmatter block counts; this one is read as text."),
  instead: () => t("Merge it into the first."),
  appliesTo: ["skill"],
  *check({ text, lines, frontmatter }) {
    const body = frontmatter ? text.slice(lines.start(frontmatter.bodyLine)).trimStart() : "";
    if (/^---\r?\n(?:[\w-]+:.*\r?\n){0,20}?(?:name|description):/.test(body.slice(0, 4000)))
      yield lines.span(lines.at(text.length - body.length));
  },
};
