import type { Policy } from "../policy";
import type { Step } from "../classify/step";
import type { Evidence } from "../verdict";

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
const CUMULATIVE_ROOM = 4;

/** Notes a step among the recent ones. Undefined means that it brought something new, and all counts start again. */
export function see(recent: Seen[], step: Step, policy: Policy): Seen | undefined {
  const result = step.outputHash ?? step.failure?.outputHash;
  const callAndOutputHash = step.callHash.slice(0, 8) + (result ?? "").slice(0, 8);
  const index =
    result === undefined || step.pace === "waits"
      ? -1
      : recent.findIndex((seen) => seen.callAndOutputHash === callAndOutputHash);
  const [known] = index < 0 ? [] : recent.splice(index, 1);
  if (!known) for (const seen of recent) seen.count = 0;
  const seen = known ?? { callAndOutputHash, count: 0, since: step.at, at: step.at };
  if (step.failure) seen.failed = true;
  else if (
    !known &&
    recent.some((other) => other.failed && other.callAndOutputHash.startsWith(step.callHash.slice(0, 8)))
  )
    seen.recovered = true;
  // Whoever lets that much time pass before asking again is waiting for something.
  const direct = step.pace === "watches" || recent.every(({ at, watches }) => at <= seen.at || watches);
  if (direct && step.at - seen.at >= policy.pollSeconds * 1000) seen.count = 0;
  if (seen.count === 0) seen.since = step.at;
  if (seen.count === 0 || step.batch === undefined || step.batch !== seen.batch) seen.count++;
  recent.push(Object.assign(seen, { at: step.at, batch: step.batch, watches: step.pace && true }));
  recent.splice(0, recent.length - policy.maxEvents);
  return known;
}

/** The agent already has this result, and has learned nothing since. */
export function cycle(
  { count, since, recovered }: Seen,
  step: Step,
  policy: Policy,
  limitMultiplier: number,
): Evidence | undefined {
  // Making sure that something is absent, or that a flaky check now holds, takes longer than reading what is there.
  const room = step.cumulative ? CUMULATIVE_ROOM : step.negativeAnswer || (recovered && step.effect === "run") ? 2 : 1;
  const limit = step.pace ? Math.max(policy.pollLimit, policy.cycle) : policy.cycle * room;
  if (count < limit * limitMultiplier) return undefined;
  return { reason: "cycle", key: CYCLE, action: step.action, error: "the same result each time", count, since };
}
