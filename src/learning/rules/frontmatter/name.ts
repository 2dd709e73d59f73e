import { replacing } from "../../finding";
import { declaredName, fieldNamed, hasFields } from "../../markdown/frontmatter";
import { codePoints } from "../../markdown/lines";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";

const LONGEST = 64;

export const skillName: Rule = {
  id: "frontmatter/name",
  severity: "warning",
  why: "An agent may refuse this name, or list the skill under another.",
  instead: "Use the folder's name: up to 64 lower-case letters, digits and hyphens.",
  appliesTo: ["skill"],
  *check(page) {
    if (!hasFields(page)) return;
    const { skill } = page.subject;
    const { title, lenient, forgiving, name: valid, nameRule } = profileOf(page.subject);
    const name = declaredName(page)?.normalize("NFKC");
    const span = fieldNamed(page, "name")?.span ?? page.lines.span(0);
    const fix = skill && valid.test(skill) ? replacing(span, skill, `Name it "${skill}", as its folder is`) : undefined;
    if (!name) {
      if (!lenient) yield { ...span, message: `The skill has no name. Add "name: ${skill ?? "…"}".` };
    } else if (codePoints(name) > LONGEST) {
      yield { ...span, fix, message: `The name has ${codePoints(name)} characters, and the limit is ${LONGEST}.` };
    } else if (!valid.test(name)) {
      yield { ...span, fix, message: `${title} expects a name of ${nameRule}.` };
    } else if (skill !== undefined && name !== skill.normalize("NFKC")) {
      // Hermes and Claude Code load such a skill without complaint.
      const severity = lenient || forgiving ? "info" : "warning";
      const message = `The name differs from the folder's, "${skill}", so the skill goes by two names.`;
      yield { ...span, fix, message, severity };
    }
  },
};
