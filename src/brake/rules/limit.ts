import { t } from "../../text/l10n";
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
  explain: ({ limit }, { countsEveryFailure }) =>
    countsEveryFailure
      ? t("an action fails {limit} times", { limit })
      : t("the same call fails the same way {limit} times, with nothing changed", { limit }),
};
