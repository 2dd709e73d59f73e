import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { atLimit, quoted, type StopRule } from "./rule";

export const NOTHING_NEW_SETTINGS = {
  nothingNewLimit: wholeNumber(
    12,
    [2, 1000],
    "Stop at this many reads, searches or commands in a row that show only what the agent has already seen.",
  ),
};

/** Stops an agent that asks the same thing in ever new ways, which the `cycle` rule takes for different calls. */
export const nothingNew: StopRule<Values<typeof NOTHING_NEW_SETTINGS>> = {
  reason: "cycle",
  id: "nothing-new",
  warns: true,
  check: (situation, { nothingNewLimit }) =>
    atLimit(situation.tallies["nothing-new"], nothingNewLimit * (situation.lookAhead > 0 ? 0.75 : 1), situation),
  describe: (facts) =>
    t("{count} calls in a row showed only what the agent had already seen; the last was {action}", quoted(facts)),
  explain: ({ nothingNewLimit: limit }) =>
    t("{limit} calls in a row reread a file, reword a search or copy a command, and show nothing new", { limit }),
  advise: ({ count }) =>
    `Your last ${count} calls showed only what you had already seen. Act on what you have, or tell the user what is missing.`,
};
