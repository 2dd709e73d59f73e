import { quote } from "../../text/quote";
import { wholeNumber, type Values } from "../settings";
import { atLimit, withError, type StopRule } from "./rule";

export const FRESH_START_SETTINGS = {
  freshStartLimit: wholeNumber(
    4,
    [2, 100],
    "Stop when this many subagents, one after another, meet the same error. Turns in which you only say to go on get one more.",
  ),
};

/**
 * Stops an error that returns in one turn or subagent after another. Each starts without streaks, so no other rule sees
 * it.
 */
export const freshStart: StopRule<Values<typeof FRESH_START_SETTINGS>> = {
  reason: "exhausted",
  id: "fresh-start",
  warns: true,
  check: (situation, { freshStartLimit }) =>
    atLimit(
      situation.tallies["fresh-start"],
      freshStartLimit + (situation.step?.subagent === undefined ? 1 : 0),
      situation,
    ),
  describe: (facts) =>
    `${facts.count} turns or subagents in a row failed${withError(facts)}; the last call was ${quote(facts.action)}`,
  explain: ({ freshStartLimit }) =>
    `${freshStartLimit} subagents in a row meet one error, or ${freshStartLimit + 1} turns in which you only say to go on`,
  advise: ({ error, count }) =>
    `${count} turns or subagents in a row have met ${quote(error)}. Starting again will not help: report that, and ask the user.`,
};
