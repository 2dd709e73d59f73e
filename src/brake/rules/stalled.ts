import type { StopRule } from "./rule";

/** Slow failures cost more than their number shows: minutes have passed, and only reads have worked. */
export const stalled: StopRule = ({ streak, latest, policy, patience }) => {
  if (latest.result === undefined) return undefined;
  const barren = streak.attempts.filter(({ gains }) => gains === latest.gains);
  const lasted = latest.at - (barren[0] ?? latest).at;
  const long = lasted >= policy.stalledMinutes * 60_000 * patience;
  return long && barren.length >= policy.stalledFailures * patience ? "stalled" : undefined;
};
