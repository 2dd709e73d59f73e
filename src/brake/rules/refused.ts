import { quote } from "../../text/quote";
import { atLimit, withError, type StopRule } from "./rule";

/** Stops an agent that keeps sending a refused call, since the same call will be refused again. */
export const refused: StopRule<{ limit: number; exhausted: number }> = {
  reason: "limit",
  id: "refused",
  warns: true,
  check: (situation, { limit }) => atLimit(situation.tallies.refused, limit, situation),
  describe: (facts) => `${quote(facts.action)} was refused ${facts.count} times${withError(facts)}`,
  explain: ({ limit }) => `the same call is refused ${limit} times, by a hook or a permission rule`,
  advise: ({ action, count }) =>
    `${quote(action)} has been refused ${count} times. Do not send it again: do what the refusal says, or tell the user.`,
};

export const allRefused: typeof refused = {
  reason: "exhausted",
  id: "all-refused",
  warns: true,
  check: (situation, { exhausted }) => atLimit(situation.tallies["all-refused"], exhausted, situation),
  describe: (facts) => `${facts.count} calls were refused, the last being ${quote(facts.action)}${withError(facts)}`,
  explain: ({ exhausted }) => `${exhausted} calls are refused, with nothing new working between`,
  advise: ({ count }) => `${count} of your calls have been refused. Do what the refusals say, or tell the user.`,
};
