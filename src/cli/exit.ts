/** `stop` means that and nothing else, so that a script can rely on it. */
export const EXIT = { failed: 1, stop: 2, usage: 64 } as const;
