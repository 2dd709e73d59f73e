export interface Preset {
  /** Without it nothing is stopped or refused, and a stop becomes advice. */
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
