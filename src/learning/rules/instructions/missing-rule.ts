import { says } from "../../phrases";
import type { Rule } from "../../rule";
import { addingDefault, statementsOf } from "./statements";

/** Some block, with its heading, must match all the patterns of each. */
const HARD_RULES = {
  "stop and ask the user at the limit": [says.stop, says.ask, says.limit],
  "report a failure at once, and never change course in silence": [says.report, says.atOnce],
  "never retry a third-party sign-in": [says.signIn, says.noRetry],
  "stop after some minutes without progress": [says.minutes, says.stalls],
  "use the terminal first": [says.terminal, says.first],
};

export const missingRule: Rule = {
  id: "instructions/missing-rule",
  severity: "info",
  why: "The agent is never told one of the hard rules.",
  instead: "State it.",
  appliesTo: ["instructions"],
  *check(page, { instructions }) {
    for (const [rule, patterns] of Object.entries(HARD_RULES)) {
      const states = (text: string): boolean => patterns.every((pattern) => pattern.test(text));
      if (!instructions || statementsOf(page).some(states)) continue;
      const fix = addingDefault(page, instructions.policy, `Add the rule: ${rule}`, states);
      yield {
        ...page.lines.span(0),
        message: `This hard rule was not found: ${rule}. If your own words say it, leave them.`,
        fix,
      };
    }
  },
};
