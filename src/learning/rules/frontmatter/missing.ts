import { replacing } from "../../finding";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";

export const missingFrontmatter: Rule = {
  id: "frontmatter/missing",
  severity: "error",
  why: "A skill is found by its frontmatter, and this one has none.",
  instead: "Start the file with a name and a description between two --- lines.",
  appliesTo: ["skill"],
  *check({ opensFrontmatter, lines, subject }) {
    if (opensFrontmatter) return;
    const block = ["---", `name: ${subject.skill ?? ""}`, "description: ", "---", "", ""].join(lines.eol);
    const fix = replacing({ start: 0, end: 0 }, block, "Add frontmatter");
    yield { ...lines.span(0), severity: profileOf(subject).lenient ? "warning" : "error", fix };
  },
};
