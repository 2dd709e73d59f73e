import type { StopRule } from "./rule";

/** With nothing changed, the same call can only fail the same way again. */
export const limit: StopRule = ({ streak, latest, policy, patience }) => {
  const same = streak.attempts.filter(
    (a) =>
      a.call === latest.call && a.result !== undefined && a.result === latest.result && a.changes === latest.changes,
  );
  return (policy.preset === "strict" ? streak.count : same.length) >= policy.limit * patience ? "limit" : undefined;
};
