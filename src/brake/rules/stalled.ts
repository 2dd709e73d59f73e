import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { amount, wholeNumber, type Values } from "../settings";
import { attemptsText, type StopRule } from "./rule";

export const STALLED_SETTINGS = {
  stalledMinutes: amount(
    5,
    [0.01, 1440],
    "Stop when one error has lasted this long, with nothing but reads succeeding.",
  ),
  stalledFailures: wholeNumber(3, [2, 100], "That error must have come at least this many times."),
  pollLimit: wholeNumber(
    30,
    [2, 1000],
    "Stop when a poll has failed the same way this many times, or has been repeated this often without a pause.",
  ),
};

/**
 * Stops an agent that has had one error for minutes while only reads succeeded. Slow failures are costly even if few.
 */
export const stalled: StopRule<Values<typeof STALLED_SETTINGS>> = {
  reason: "stalled",
  check({ step, streak, multiplier }, { stalledMinutes, stalledFailures }) {
    const latest = streak?.attempts.at(-1);
    if (!streak || latest?.outputHash === undefined) return undefined;
    const sinceSuccess = streak.attempts.filter(({ successes }) => successes === latest.successes);
    const long = latest.at - (sinceSuccess[0] ?? latest).at >= stalledMinutes * 60_000 * multiplier(streak.key);
    // A slow suite takes minutes for each look at one failure. One that times out shows nothing at all.
    const room = step?.tests && step.checks?.error !== "timed-out" ? 2 : 1;
    return long && sinceSuccess.length >= stalledFailures * room * multiplier(streak.key) ? streak : undefined;
  },
  describe: (facts) => t("there was no progress for minutes: {cause}", { cause: attemptsText(facts) }),
  explain: ({ stalledMinutes: minutes, pollLimit: polls }) =>
    t("one error lasts {minutes} minutes with nothing but reads succeeding, or outlasts {polls} polls", {
      minutes,
      polls,
    }),
  advise: ({ action, error }) =>
    `${quote(action)} has met ${quote(error)} for minutes without progress. Tell the user.`,
};
