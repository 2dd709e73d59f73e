import { setFlagsFromString } from "node:v8";

/**
 * Tunes V8 for the rest of this run. `defaults` undoes that before the code cache is saved, since V8 rejects a cache
 * that was made under other flags than it starts with.
 *
 * A flag must not change how V8 reads what it has already compiled. `--no-regexp-tier-up` does, and crashes it.
 */
export function tuneV8(flags: string, defaults: string): void {
  setFlagsFromString(flags);
  process.prependListener("exit", () => setFlagsFromString(defaults));
}
