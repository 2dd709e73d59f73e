import { setTimeout as sleep } from "node:timers/promises";

/** Waits for a condition and returns its first truthy value. A thrown error counts as "not yet". */
export async function until(what, condition, timeout = 90_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    let last;
    try {
      const value = await condition();
      if (value) return value;
    } catch (error) {
      last = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}${last ? `: ${last.message}` : ""}`);
    await sleep(50);
  }
}
