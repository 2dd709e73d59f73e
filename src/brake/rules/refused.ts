import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { atLimit, quoted, type StopRule } from "./rule";

/** Stops an agent that keeps sending a refused call, since the same call will be refused again. */
export const refused: StopRule<{ limit: number; exhausted: number }> = {
  reason: "limit",
  id: "refused",
  warns: true,
  check: (situation, { limit }) => atLimit(situation.tallies.refused, limit, situation),
  describe: (facts) =>
    facts.error
      ? t("{action} was refused {count} times with {error}", quoted(facts))
      : t("{action} was refused {count} times", quoted(facts)),
  explain: ({ limit }) => t("the same call is refused {limit} times, by a hook or a permission rule", { limit }),
  advise: ({ action, count }) =>
    `${quote(action)} has been refused ${count} times. Do not send it again: do what the refusal says, or tell the user.`,
};

export const allRefused: typeof refused = {
  reason: "exhausted",
  id: "all-refused",
  warns: true,
  check: (situation, { exhausted }) => atLimit(situation.tallies["all-refused"], exhausted, situation),
  describe: (facts) =>
    facts.error
      ? t("{count} calls were refused, the last being {action} with {error}", quoted(facts))
      : t("{count} calls were refused, the last being {action}", quoted(facts)),
  explain: ({ exhausted }) => t("{exhausted} calls are refused, with nothing new working between", { exhausted }),
  advise: ({ count }) => `${count} of your calls have been refused. Do what the refusals say, or tell the user.`,
};
