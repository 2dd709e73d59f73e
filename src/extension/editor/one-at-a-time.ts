/** Runs a slow refresh one at a time. Asked again meanwhile, it runs once more afterwards. */
export function oneAtATime(refresh: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let next: Promise<void> | undefined;
  const start = (): Promise<void> => (running = refresh().finally(() => (running = undefined)));
  return () => {
    if (!running) return start();
    const again = (): Promise<void> => {
      next = undefined;
      return running ?? start();
    };
    return (next ??= running.then(again, again));
  };
}
