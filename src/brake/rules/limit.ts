import type { Attempt } from "../streaks/streak";
import type { StopRule } from "./rule";

/** The same call with the same result, and no change between. */
export function isRepeat(one: Attempt, other: Attempt): boolean {
  return (
    one.callHash === other.callHash &&
    one.outputHash !== undefined &&
    one.outputHash === other.outputHash &&
    one.changes === other.changes
  );
}

/** With nothing changed, the same call can only fail the same way again. `strict` counts every failure of the action. */
export const limit: StopRule = ({ streak: { attempts, count }, latest, policy, limitMultiplier }) => {
  const failures = policy.preset === "strict" ? count : attempts.filter((attempt) => isRepeat(attempt, latest)).length;
  return failures >= policy.limit * limitMultiplier ? "limit" : undefined;
};
