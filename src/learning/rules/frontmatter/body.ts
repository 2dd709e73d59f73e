import { codePoints } from "../../markdown/lines";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";
import { t } from "../../../text/l10n";

export const skillBody: Rule = {
  id: "frontmatter/body",
  severity: "warning",
  why: () => t("The agent cannot use or update a skill that is empty or too long."),
  instead: () => t("Write the steps, and move long material to references/."),
  appliesTo: ["skill"],
  *check({ text, lines, subject, frontmatter }) {
    if (!frontmatter) return;
    const { title, longest = Infinity } = profileOf(subject);
    if (!text.slice(lines.start(frontmatter.bodyLine)).trim())
      yield {
        ...lines.span(frontmatter.bodyLine - 1),
        message: t("The skill has no instructions after its frontmatter."),
      };
    const size = text.length > longest ? codePoints(text.replaceAll("\r\n", "\n")) : 0;
    if (size > longest) {
      const message = t(
        "The file has {size} characters, and {agent} refuses to save one over {longest}. Move long material to references/.",
        { size, agent: title, longest },
      );
      yield { ...lines.span(0), message };
    }
  },
};
