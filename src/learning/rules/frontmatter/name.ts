import { replacing } from "../../finding";
import { declaredName, fieldNamed, hasFields } from "../../markdown/frontmatter";
import { codePoints } from "../../markdown/lines";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";
import { t } from "../../../text/l10n";

const LONGEST = 64;

export const skillName: Rule = {
  id: "frontmatter/name",
  severity: "warning",
  why: () => t("An agent may refuse this name, or list the skill under another."),
  instead: () => t("Use the folder's name: up to 64 lower-case letters, digits and hyphens."),
  appliesTo: ["skill"],
  *check(page) {
    if (!hasFields(page)) return;
    const { skill } = page.subject;
    const { title, lenient, forgiving, name: valid, nameRule } = profileOf(page.subject);
    const name = declaredName(page)?.normalize("NFKC");
    const span = fieldNamed(page, "name")?.span ?? page.lines.span(0);
    const fix =
      skill && valid.test(skill)
        ? replacing(span, skill, t('Name it "{skill}", as its folder is', { skill }))
        : undefined;
    if (!name) {
      if (!lenient)
        yield { ...span, message: t('The skill has no name. Add "name: {skill}".', { skill: skill ?? "…" }) };
    } else if (codePoints(name) > LONGEST) {
      yield {
        ...span,
        fix,
        message: t("The name has {size} characters, and the limit is {longest}.", {
          size: codePoints(name),
          longest: LONGEST,
        }),
      };
    } else if (!valid.test(name)) {
      yield { ...span, fix, message: nameRule(title) };
    } else if (skill !== undefined && name !== skill.normalize("NFKC")) {
      // Hermes and Claude Code load such a skill without complaint.
      const severity = lenient || forgiving ? "info" : "warning";
      const message = t('The name differs from the folder\'s, "{skill}", so the skill goes by two names.', { skill });
      yield { ...span, fix, message, severity };
    }
  },
};
