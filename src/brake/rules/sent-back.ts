import { wholeNumber, type Values } from "../settings";
import { atLimit, type StopRule } from "./rule";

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
  describe: ({ count }) => `the agent tried to end its turn ${count} times, and a hook kept sending it back`,
  explain: ({ sendBackLimit }) =>
    `it tries to end its turn ${sendBackLimit} times, with no prompt and nothing new between`,
};
