import { isBlocked } from "../blacklist/blacklist";
import { declaredName } from "../markdown/frontmatter";
import type { Rule } from "../rule";
import { t } from "../../text/l10n";

export const blockedSkill: Rule = {
  id: "blacklist/blocked-skill",
  severity: "error",
  why: () => t("Your blacklist says that this skill must not be loaded."),
  instead: () => t("Archive the skill, or take it off the list."),
  appliesTo: ["skill"],
  *check(page, { blacklist }) {
    if (blacklist && isBlocked(blacklist, [page.subject.skill, declaredName(page)])) yield page.lines.span(0);
  },
};
