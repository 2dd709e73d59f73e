/** `stop` means that and nothing else, so that a script can rely on it. `interrupted` is what a shell reports after Ctrl+C. */
export const EXIT = { failed: 1, stop: 2, usage: 64, interrupted: 130 } as const;
