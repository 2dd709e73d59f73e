import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { atLimit, quoted, type StopRule } from "./rule";

export const NOTHING_WORKS_SETTINGS = {
  failuresInARow: wholeNumber(
    10,
    [2, 1000],
    "Stop when this many calls fail in a row, with any errors, over `stalledMinutes`. Over three times as long, 60% of them are enough.",
  ),
};

/** Stops an agent whose calls keep failing for minutes, even if every error is different. */
export const nothingWorks: StopRule<Values<typeof NOTHING_WORKS_SETTINGS> & { stalledMinutes: number }> = {
  reason: "stalled",
  id: "nothing-works",
  warns: true,
  check(situation, { failuresInARow, stalledMinutes }) {
    const tally = situation.tallies["nothing-works"];
    if (!tally || !situation.step) return undefined;
    const spans = (situation.step.at - tally.since) / (stalledMinutes * 60_000);
    return spans < 1 ? undefined : atLimit(tally, spans < 3 ? failuresInARow : 0.6 * failuresInARow, situation);
  },
  describe: (facts) =>
    facts.error
      ? t("nothing worked for minutes: {count} calls failed, the last being {action} with {error}", quoted(facts))
      : t("nothing worked for minutes: {count} calls failed, the last being {action}", quoted(facts)),
  explain: ({ failuresInARow: limit, stalledMinutes: minutes }) =>
    t("{limit} calls fail in a row over {minutes} minutes, or fewer over {longer}", {
      limit,
      minutes,
      longer: 3 * minutes,
    }),
  advise: ({ count }) =>
    `Nothing has worked for minutes: ${count} calls have failed. Tell the user what you tried, and ask how to go on.`,
};
