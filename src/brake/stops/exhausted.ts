import type { StopRule } from "./rule";

/** The whole ladder has been climbed, and the error has not moved. */
export const exhausted: StopRule = ({ streak: { attempts }, policy, patience }) => {
  const now = attempts.at(-1)?.steps ?? 0;
  const recent = attempts.filter((attempt) => now - attempt.steps < policy.exhaustedWindow * patience);
  return recent.length >= policy.exhausted * patience ? "exhausted" : undefined;
};
