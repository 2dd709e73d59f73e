import type { Limit } from "./budget/limits";

export interface Preset {
  /** If false, a loop gets advice instead of a stop. A budget still stops the agent. */
  mayStop: boolean;
  /** Every failure of an action counts, whatever its error and despite progress. */
  countsEveryFailure: boolean;
  /** A turn that ends without a word about an open failure is sent back. */
  sendsBack: boolean;
}

const PRESETS = {
  balanced: { mayStop: true, countsEveryFailure: false, sendsBack: false },
  strict: { mayStop: true, countsEveryFailure: true, sendsBack: true },
  advisory: { mayStop: false, countsEveryFailure: false, sendsBack: false },
} satisfies Record<string, Preset>;

export function presetOf({ preset }: { preset: keyof typeof PRESETS }): Preset {
  return PRESETS[preset];
}

export function hasBudget({ limits }: { limits: readonly Limit[] }): boolean {
  return limits.length > 0;
}

/** Whether anything can stop an agent. If so, the agent must not pause the brake, close a stop or change our files. */
export function canStopAgent(config: { preset: keyof typeof PRESETS; limits: readonly Limit[] }): boolean {
  return presetOf(config).mayStop || hasBudget(config);
}
