import type { StopRule } from "./rule";

/** Retrying a rejected sign-in can lock the account, and only the user can fix it. */
export const auth: StopRule = ({ streak, policy, limitMultiplier }) =>
  streak.failure.signIn && streak.count >= policy.authLimit * limitMultiplier ? "auth" : undefined;
