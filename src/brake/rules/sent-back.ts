import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { atLimit, quoted, type StopRule } from "./rule";

export const SENT_BACK_SETTINGS = {
  sendBackLimit: wholeNumber(
    6,
    [2, 1000],
    "Stop when the agent has tried to end its turn this many times, with nothing new between.",
  ),
};

/** Stops an agent that another tool's Stop hook keeps sending back to work, since each round costs a request. */
export const sentBack: StopRule<Values<typeof SENT_BACK_SETTINGS>> = {
  reason: "stalled",
  id: "sent-back",
  check: (situation, { sendBackLimit }) => atLimit(situation.tallies["sent-back"], sendBackLimit, situation),
  describe: (facts) =>
    t("the agent tried to end its turn {count} times, and a hook kept sending it back", quoted(facts)),
  show: () => ({ action: t("ending the turn") }),
  explain: ({ sendBackLimit: limit }) =>
    t("it tries to end its turn {limit} times, with no prompt and nothing new between", { limit }),
};
