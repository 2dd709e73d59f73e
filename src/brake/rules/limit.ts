import { wholeNumber, type Values } from "../settings";
import { repeatsIn } from "../streaks/streak";
import { attemptsText, type StopRule } from "./rule";

export const LIMIT_SETTINGS = {
  limit: wholeNumber(
    3,
    [2, 100],
    "Stop when the same call fails with the same result this many times, with no change between.",
  ),
};

/** Stops an agent that repeats a failing call without changing anything, since it can only fail the same way. */
export const limit: StopRule<Values<typeof LIMIT_SETTINGS>> = {
  reason: "limit",
  check({ streak, preset, multiplier }, settings) {
    if (!streak) return undefined;
    const failures = preset.countsEveryFailure ? streak.count : repeatsIn(streak);
    return failures >= settings.limit * multiplier(streak.key) ? streak : undefined;
  },
  describe: attemptsText,
  explain: (settings, { countsEveryFailure }) =>
    countsEveryFailure
      ? `an action fails ${settings.limit} times`
      : `the same call fails the same way ${settings.limit} times, with nothing changed`,
};
