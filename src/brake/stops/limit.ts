import type { StopRule } from "./rule";

/** With nothing changed, the same call can only fail the same way again. */
export const limit: StopRule = ({ streak: { attempts }, policy, patience }) => {
  const latest = attempts.at(-1);
  if (latest?.result === undefined) return undefined;
  const same = attempts.filter(
    (a) => a.call === latest.call && a.result === latest.result && a.changes === latest.changes,
  );
  return same.length >= policy.limit * patience ? "limit" : undefined;
};
