import type { StopRule } from "./rule";

/** Catches a runaway of any shape. The limits are in `budget/limits.ts`, and the driver checks them. */
export const budget: StopRule = {
  reason: "budget",
  describe: ({ action, error }) => `the ${action} is used up (${error})`,
  explain: () => 'it reaches a limit of the setting "budget". Continue grants as much again',
};
