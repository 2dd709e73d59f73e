import type { Rule } from "../../rule";
import { addingDefault, statementsOf } from "./statements";
import { t } from "../../../text/l10n";

export const missingLevel: Rule = {
  id: "instructions/missing-level",
  severity: "info",
  why: () => t("The brake's hints name a level that the instructions do not explain."),
  instead: () => t("Describe each of L1 to L4."),
  appliesTo: ["instructions"],
  *check(page, { instructions }) {
    if (!instructions) return;
    for (const [index, han] of ["一", "二", "三", "四"].entries()) {
      const level = `L${index + 1}`;
      const named = new RegExp(
        `\\bL(?:evel |v\\.?)?${index + 1}\\b|第 ?[${han}${index + 1}] ?[级层]|[等层]?级别? ?${index + 1}|${han}级`,
        "i",
      );
      if (statementsOf(page).some((text) => named.test(text))) continue;
      const fix = addingDefault(page, instructions.policy, t("Add {level}", { level }), (line) =>
        line.startsWith(level),
      );
      const message = t("The brake's hints name {level}, but these instructions do not say what it asks for.", {
        level,
      });
      yield { ...page.lines.span(0), message, fix };
    }
  },
};
