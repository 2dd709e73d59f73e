import { says } from "../../phrases";
import type { Rule } from "../../rule";
import { addingDefault, statementsOf } from "./statements";
import { t } from "../../../text/l10n";

/** Some block, with its heading, must match all the patterns of each. */
const HARD_RULES: readonly [name: () => string, patterns: RegExp[]][] = [
  [() => t("stop and ask the user at the limit"), [says.stop, says.ask, says.limit]],
  [() => t("report a failure at once, and never change course in silence"), [says.report, says.atOnce]],
  [() => t("never retry a third-party sign-in"), [says.signIn, says.noRetry]],
  [() => t("stop after some minutes without progress"), [says.minutes, says.stalls]],
  [() => t("use the terminal first"), [says.terminal, says.first]],
];

export const missingRule: Rule = {
  id: "instructions/missing-rule",
  severity: "info",
  why: () => t("The agent is never told one of the hard rules."),
  instead: () => t("State it."),
  appliesTo: ["instructions"],
  *check(page, { instructions }) {
    for (const [name, patterns] of HARD_RULES) {
      const states = (text: string): boolean => patterns.every((pattern) => pattern.test(text));
      if (!instructions || statementsOf(page).some(states)) continue;
      const rule = name();
      const fix = addingDefault(page, instructions.policy, t("Add the rule: {rule}", { rule }), states);
      yield {
        ...page.lines.span(0),
        message: t("This hard rule was not found: {rule}. If your own words say it, leave them.", { rule }),
        fix,
      };
    }
  },
};
