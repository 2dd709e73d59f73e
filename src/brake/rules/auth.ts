import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { wholeNumber, type Values } from "../settings";
import { quoted, type StopRule } from "./rule";

export const AUTH_SETTINGS = {
  authLimit: wholeNumber(1, [1, 100], "Stop when a sign-in to a third party fails this many times."),
  credentialsLimit: wholeNumber(
    2,
    [1, 100],
    "Stop when ordinary commands are refused for their stored credentials this many times. If you set `authLimit` alone, that applies here too.",
  ),
};

/** Retrying a rejected sign-in can lock the account. Agents mostly get round one refusal of stored credentials. */
export const auth: StopRule<Values<typeof AUTH_SETTINGS>> = {
  reason: "auth",
  warns: true,
  check({ streak, tallies, preset, multiplier, lookAhead }, { authLimit, credentialsLimit }) {
    if (!streak?.failure.signIn) return undefined;
    const limit = streak.failure.storedCredentials && !preset.countsEveryFailure ? credentialsLimit : authLimit;
    const refusals = tallies["sign-in"]?.count ?? streak.count;
    // The warning comes at the first refusal, however high the limit is.
    return lookAhead > 0 || refusals >= limit * multiplier(streak.key) ? streak : undefined;
  },
  describe: (facts) =>
    facts.error
      ? t("the sign-in {action} failed with {error}", quoted(facts))
      : t("the sign-in {action} failed", quoted(facts)),
  explain: () =>
    t("a third party turns down a sign-in, since a retry can lock the account, or refuses stored credentials again"),
  advise: ({ action, error }) =>
    `${quote(action)} was refused with ${quote(error)}. Do not retry it, and do not try other credentials: tell the user.`,
};
