import { replacing } from "../../finding";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";
import { t } from "../../../text/l10n";

export const missingFrontmatter: Rule = {
  id: "frontmatter/missing",
  severity: "error",
  why: () => t("A skill is found by its frontmatter, and this one has none."),
  instead: () => t("Start the file with a name and a description between two --- lines."),
  appliesTo: ["skill"],
  *check({ opensFrontmatter, lines, subject }) {
    if (opensFrontmatter) return;
    const block = ["---", `name: ${subject.skill ?? ""}`, "description: ", "---", "", ""].join(lines.eol);
    const fix = replacing({ start: 0, end: 0 }, block, t("Add frontmatter"));
    yield { ...lines.span(0), severity: profileOf(subject).lenient ? "warning" : "error", fix };
  },
};
