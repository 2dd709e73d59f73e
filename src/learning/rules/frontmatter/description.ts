import { isAlias } from "yaml";
import { fieldNamed, hasFields } from "../../markdown/frontmatter";
import { codePoints } from "../../markdown/lines";
import { isEmpty, scalarOf } from "../../markdown/yaml";
import type { Rule } from "../../rule";
import { profileOf } from "./hosts";
import { t } from "../../../text/l10n";

const LONGEST = 1024;

export const skillDescription: Rule = {
  id: "frontmatter/description",
  severity: "error",
  why: () => t("The description is all that an agent sees when it chooses a skill."),
  instead: () => t("Say what the skill does and when to use it, in up to 1,024 characters."),
  appliesTo: ["skill"],
  *check(page) {
    const { node, keySpan = page.lines.span(0) } = fieldNamed(page, "description") ?? {};
    if (!hasFields(page) || isAlias(node)) return;
    const value = scalarOf(node);
    if (typeof value !== "string" || !value.trim()) {
      const message =
        isEmpty(node) || typeof value === "string"
          ? t(
              "The skill has no description, and that is all an agent sees when it chooses a skill. Say what it does and when to use it.",
            )
          : t(
              "The description is not text, and that is all an agent sees when it chooses a skill. Say what it does and when to use it.",
            );
      yield { ...keySpan, message, severity: profileOf(page.subject).lenient ? "warning" : "error" };
    } else if (codePoints(value.trim()) > LONGEST) {
      const message = t("The description has {size} characters; what is over {longest} may be cut or refused.", {
        size: codePoints(value.trim()),
        longest: LONGEST,
      });
      yield { ...keySpan, message, severity: "warning" };
    }
  },
};
