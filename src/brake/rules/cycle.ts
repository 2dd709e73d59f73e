import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { amount, wholeNumber, type Values } from "../settings";
import { CYCLE } from "../streaks/recent";
import { limitFactorFor } from "../streaks/limit-factor";
import { atLimit, quoted, type StopRule } from "./rule";

export const CYCLE_SETTINGS = {
  cycle: wholeNumber(
    3,
    [2, 100],
    "Stop when a successful call gives the same result this many times, with nothing new between.",
  ),
  pollSeconds: amount(
    45,
    [1, 3600],
    "A successful call that is repeated after this long may be polling, and gets seven times the `cycle` limit.",
  ),
};

/** Stops an agent that keeps repeating a successful call and getting the same result, with nothing new between. */
export const cycle: StopRule<Values<typeof CYCLE_SETTINGS> & { pollLimit: number }> = {
  reason: "cycle",
  warns: true,
  check(situation, settings) {
    const { step, repeat } = situation;
    if (!step || !repeat) return undefined;
    const { count, since } = repeat;
    const loop = { key: CYCLE, action: step.action, error: "the same result each time", count, since };
    const { check, factor } = limitFactorFor({ step, repeat }, settings);
    // A check that passes gets its hint where another call would be stopped.
    const warnsEarly = situation.lookAhead > 0 && check === "rerunning-a-check" && situation.preset.mayStop;
    return atLimit(loop, warnsEarly ? settings.cycle + 1 : Math.ceil(settings.cycle * factor), situation);
  },
  describe: (facts) => t("{action} gave the same result {times}, with nothing new between", quoted(facts)),
  show: () => ({ error: t("the same result each time") }),
  explain: ({ cycle }) => t("a call gives the same result {cycle} times, with nothing new between", { cycle }),
  advise: ({ action, count }) =>
    `${quote(action)} has given the same result ${count} times. Unless you were asked to repeat it, use what you have, wait before you ask again, or try something else.`,
};
