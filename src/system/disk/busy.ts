// Windows lets no file be replaced while another program has it open: a virus scanner, an editor, or a reader of ours.

const PATIENCE_MS = 1000;
const PAUSE_MS = 10;
const BUSY = new Set<unknown>(["EPERM", "EACCES", "EBUSY"]);

/** Blocks this thread. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Blocks this thread until the condition holds, or so many milliseconds have passed. */
export function waitUntil(condition: () => boolean, limit: number): void {
  const deadline = performance.now() + limit;
  while (performance.now() < deadline && !condition()) sleep(PAUSE_MS);
}

export function isBusy(error: unknown): boolean {
  return process.platform === "win32" && error instanceof Error && "code" in error && BUSY.has(error.code);
}

/** Tries a file operation again for as long as such a program usually takes. */
export function whenFree<T>(operation: () => T): T {
  for (let waited = 0; ; waited += PAUSE_MS) {
    try {
      return operation();
    } catch (error) {
      if (!isBusy(error) || waited >= PATIENCE_MS) throw error;
      sleep(PAUSE_MS);
    }
  }
}
