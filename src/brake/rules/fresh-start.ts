import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { wholeNumber, type Values } from "../settings";
import { atLimit, quoted, type StopRule } from "./rule";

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
    facts.error
      ? t("{count} turns or subagents in a row failed with {error}; the last call was {action}", quoted(facts))
      : t("{count} turns or subagents in a row failed; the last call was {action}", quoted(facts)),
  explain: ({ freshStartLimit }) =>
    t("{subagents} subagents in a row meet one error, or {turns} turns in which you only say to go on", {
      subagents: freshStartLimit,
      turns: freshStartLimit + 1,
    }),
  advise: ({ error, count }) =>
    `${count} turns or subagents in a row have met ${quote(error)}. Starting again will not help: report that, and ask the user.`,
};
