import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { atLimit, quoted, type StopRule } from "./rule";

export const IDLE_SETTINGS = {
  idleLimit: wholeNumber(7, [2, 100], "Stop at this many calls in a row that do nothing, such as `echo done`."),
};

/** Stops a model that keeps running commands such as `echo done` instead of ending its turn. */
export const idle: StopRule<Values<typeof IDLE_SETTINGS>> = {
  reason: "cycle",
  id: "idle",
  warns: true,
  check: (situation, { idleLimit }) => atLimit(situation.tallies.idle, idleLimit, situation),
  describe: (facts) => t("{count} calls in a row did nothing; the last was {action}", quoted(facts)),
  explain: ({ idleLimit: limit }) => t("{limit} calls in a row only print words of its own", { limit }),
  advise: ({ count }) =>
    `Your last ${count} calls did nothing. If you are done, end your turn: reply without calling a tool.`,
};
