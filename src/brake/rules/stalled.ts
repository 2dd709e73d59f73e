import type { StopRule } from "./rule";

/** Slow failures cost more than their number shows: minutes have passed, and only reads have worked. */
export const stalled: StopRule = ({ streak, latest, policy, limitMultiplier }) => {
  if (latest.outputHash === undefined) return undefined;
  const barren = streak.attempts.filter(({ successes }) => successes === latest.successes);
  const lasted = latest.at - (barren[0] ?? latest).at;
  const long = lasted >= policy.stalledMinutes * 60_000 * limitMultiplier;
  return long && barren.length >= policy.stalledFailures * limitMultiplier ? "stalled" : undefined;
};
