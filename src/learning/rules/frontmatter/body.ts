import { codePoints } from "../../markdown/lines";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";

export const skillBody: Rule = {
  id: "frontmatter/body",
  severity: "warning",
  why: "The agent cannot use or update a skill that is empty or too long.",
  instead: "Write the steps, and move long material to references/.",
  appliesTo: ["skill"],
  *check({ text, lines, subject, frontmatter }) {
    if (!frontmatter) return;
    const { title, longest = Infinity } = profileOf(subject);
    if (!text.slice(lines.start(frontmatter.bodyLine)).trim())
      yield {
        ...lines.span(frontmatter.bodyLine - 1),
        message: "The skill has no instructions after its frontmatter.",
      };
    const size = text.length > longest ? codePoints(text.replaceAll("\r\n", "\n")) : 0;
    if (size > longest) {
      const message = `The file has ${size} characters, and ${title} refuses to save one over ${longest}. Move long material to references/.`;
      yield { ...lines.span(0), message };
    }
  },
};
