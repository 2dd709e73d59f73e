import { quote } from "../../text/quote";
import { wholeNumber, type Values } from "../settings";
import { withError, type StopRule } from "./rule";

export const AUTH_SETTINGS = {
  authLimit: wholeNumber(1, [1, 100], "Stop when a sign-in to a third party fails this many times."),
};

/** Retrying a rejected sign-in can lock the account, and only the user can fix it. */
export const auth: StopRule<Values<typeof AUTH_SETTINGS>> = {
  reason: "auth",
  check: ({ streak, limitMultiplier }, { authLimit }) =>
    streak?.failure.signIn && streak.count >= authLimit * limitMultiplier ? streak : undefined,
  describe: (facts) => `the sign-in ${quote(facts.action)} failed${withError(facts)}`,
  explain: () => "a third party turns down a sign-in, since a retry can lock the account",
  advise: ({ error }) => `was refused with ${quote(error)}. Do not retry a sign-in: tell the user.`,
};
