import { timesText } from "../../text/counted";
import { quote } from "../../text/quote";
import { amount, wholeNumber, type Values } from "../settings";
import { CYCLE } from "../streaks/recent";
import type { StopRule } from "./rule";

export const CYCLE_SETTINGS = {
  cycle: wholeNumber(
    3,
    [2, 100],
    "Stop when a successful call gives the same result this many times, with nothing new between.",
  ),
  pollSeconds: amount(
    45,
    [1, 3600],
    "A successful call that is repeated after this long counts as polling, not as a cycle.",
  ),
};

/** The agent already has this result, and has learned nothing since. */
export const cycle: StopRule<Values<typeof CYCLE_SETTINGS> & { pollLimit: number }> = {
  reason: "cycle",
  check({ step, repeat, limitMultiplier }, settings) {
    if (!repeat) return undefined;
    // Making sure that something is absent, or that a flaky check now holds, takes longer than reading what is there.
    const makesSure = step.negativeAnswer ?? (repeat.recovered && step.effect === "run");
    const allowed = settings.cycle * (step.cumulative ? 4 : makesSure ? 2 : 1);
    const { count, since } = repeat;
    if (count < (step.pace ? Math.max(settings.pollLimit, settings.cycle) : allowed) * limitMultiplier)
      return undefined;
    return { key: CYCLE, action: step.action, error: "the same result each time", count, since };
  },
  describe: ({ action, count }) =>
    `${quote(action)} gave the same result ${timesText(count)}, with nothing new between`,
  explain: (settings) => `a call gives the same result ${settings.cycle} times, with nothing new between`,
  advise: ({ count }) => `has given the same result ${count} times. Use what you have, or try something else.`,
};
