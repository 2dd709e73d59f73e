import type { Step } from "../classify/step";

/** A recent call with its result. */
export interface Seen {
  callAndOutputHash: string;
  /** How often it has come since anything new did, from `since` to `at`. */
  count: number;
  since: number;
  at: number;
  batch?: string | undefined;
  watches?: boolean | undefined;
  failed?: true | undefined;
  /** The same call failed not long before. */
  recovered?: true | undefined;
}

/** All the calls of a cycle share one stop and one Continue. */
export const CYCLE = "cycle";

/** Notes a step among the recent ones. Undefined means that it brought something new, and all counts start again. */
export function noteResult(
  recent: Seen[],
  step: Step,
  limits: { pollSeconds: number; maxEvents: number },
): Seen | undefined {
  const call = step.callHash.slice(0, 8);
  const output = step.outputHash ?? step.failure?.outputHash;
  const callAndOutputHash = call + (output ?? "").slice(0, 8);
  const comparable = output !== undefined && step.pace !== "waits";
  const known = comparable ? recent.find((seen) => seen.callAndOutputHash === callAndOutputHash) : undefined;
  if (known) recent.splice(recent.indexOf(known), 1);
  else for (const seen of recent) seen.count = 0;
  const seen: Seen = known ?? { callAndOutputHash, count: 0, since: step.at, at: step.at };
  const failedBefore = recent.some((other) => other.failed && other.callAndOutputHash.startsWith(call));
  if (step.failure) seen.failed = true;
  else if (!known && failedBefore) seen.recovered = true;
  // Whoever lets that much time pass before asking again is waiting for something.
  const direct = step.pace === "watches" || recent.every(({ at, watches }) => at <= seen.at || watches);
  if (direct && step.at - seen.at >= limits.pollSeconds * 1000) seen.count = 0;
  if (seen.count === 0) seen.since = step.at;
  if (seen.count === 0 || step.batch === undefined || step.batch !== seen.batch) seen.count++;
  recent.push(Object.assign(seen, { at: step.at, batch: step.batch, watches: step.pace && true }));
  recent.splice(0, recent.length - limits.maxEvents);
  return known;
}
