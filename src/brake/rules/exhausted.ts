import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { isExperimenting, isSpreading } from "../streaks/limit-factor";
import { repeatsIn } from "../streaks/streak";
import { quoted, type StopRule } from "./rule";

export const EXHAUSTED_SETTINGS = {
  exhausted: wholeNumber(6, [2, 100], "Stop when different attempts meet the same error this many times."),
  exhaustedWindow: wholeNumber(12, [2, 1000], "Those attempts must fall within this many steps, reads not counted."),
  grinding: wholeNumber(5, [2, 100], "Stop when small tweaks of one command meet the same error this many times."),
};

/** Stops an agent whose different attempts keep getting one error. Small tweaks of one command have a lower limit. */
export const exhausted: StopRule<Values<typeof EXHAUSTED_SETTINGS>> = {
  reason: "exhausted",
  check({ streak, multiplier }, settings) {
    const latest = streak?.attempts.at(-1);
    if (!streak || latest?.outputHash === undefined || repeatsIn(streak) === streak.attempts.length) return undefined;
    if (isSpreading(streak)) return undefined;
    const times = multiplier(streak.key) * (isExperimenting(streak) ? 2 : 1);
    const recent = streak.attempts.filter(
      ({ steps, outputHash }) => outputHash !== undefined && latest.steps - steps < settings.exhaustedWindow * times,
    );
    const grinds = Math.min(recent.length, latest.tweaks) >= settings.grinding * times;
    return grinds || recent.length >= settings.exhausted * times ? streak : undefined;
  },
  describe: (facts) =>
    facts.error
      ? t("different attempts failed {times} with {error}; the last was {action}", quoted(facts))
      : t("different attempts failed {times}; the last was {action}", quoted(facts)),
  explain: ({ exhausted, grinding }) =>
    t("different attempts meet one error {exhausted} times, or small tweaks of one idea {grinding} times", {
      exhausted,
      grinding,
    }),
};
