import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { IDLE_TURNS } from "../streaks/turns";
import { atLimit, quoted, type StopRule } from "./rule";

export const IDLE_TURNS_SETTINGS = {
  idleTurnsLimit: wholeNumber(
    12,
    [2, 1000],
    "Stop at this many turns in quick succession that bring nothing new, as when a goal, a heartbeat or a bot keeps starting them.",
  ),
};

/** Stops a session in which one empty turn follows another. Each costs a request, and none has a failure. */
export const idleTurns: StopRule<Values<typeof IDLE_TURNS_SETTINGS>> = {
  reason: "stalled",
  id: IDLE_TURNS,
  warns: true,
  check: (situation, { idleTurnsLimit }) =>
    atLimit(situation.tallies[IDLE_TURNS], idleTurnsLimit * (situation.lookAhead > 0 ? 0.75 : 1), situation),
  describe: (facts) => t("{count} turns in quick succession brought nothing new", quoted(facts)),
  show: () => ({ action: t("a turn"), error: t("nothing new") }),
  explain: ({ idleTurnsLimit: limit }) =>
    t(
      "{limit} turns in quick succession bring nothing new. A prompt that only repeats theirs does not close the stop",
      { limit },
    ),
  advise: ({ count }) =>
    `Your last ${count} turns brought nothing new. If a goal or a timer keeps starting them, end or pause it. If another bot does, stop replying to it.`,
};
