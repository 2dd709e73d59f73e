import type { Step } from "../classify/step";

/** A recent call with its result. */
export interface Seen {
  callAndOutputHash: string;
  /** How often this call gave this result since the last new result, between the times `since` and `at`. */
  count: number;
  since: number;
  at: number;
  batch?: string | undefined;
  watches?: boolean | undefined;
  /** It only looks, or asks after something. */
  looks?: true | undefined;
  failed?: true | undefined;
  /** It checks a fix: the same command failed not long before, or it runs tests after an edit. */
  proves?: true | undefined;
  /** The call was repeated after at least `pollSeconds`. */
  slow?: boolean | undefined;
  shape?: Step["shape"];
  /** The output was the same but for a counter or an id. */
  numbersChange?: boolean | undefined;
}

/** All the calls of a cycle share one stop and one Continue. */
export const CYCLE = "cycle";

/** Numbers that rise by no more than this are taken for counters. A larger jump is a new result. */
const MAX_RISE = 10;

function differsInCounters({ shape: before }: Seen, { shape }: Step): boolean {
  return (
    shape !== undefined && before?.hash === shape.hash && shape.sum >= before.sum && shape.sum <= before.sum + MAX_RISE
  );
}

/** Adds a call to the recent ones, and returns its record if it is a repeat. A new result resets all the counts. */
export function noteResult(
  { recent, edits }: { recent: Seen[]; edits: number },
  step: Step,
  limits: { pollSeconds: number; maxEvents: number },
): Seen | undefined {
  const call = step.callHash.slice(0, 8);
  const output = step.outputHash ?? step.failure?.outputHash;
  const callAndOutputHash = call + (output ?? "").slice(0, 8);
  const ofCall = recent.filter((seen) => seen.callAndOutputHash.startsWith(call));
  const comparable = output !== undefined && step.pace !== "waits" ? ofCall : [];
  const same = comparable.find((seen) => seen.callAndOutputHash === callAndOutputHash);
  const known = same ?? comparable.findLast((seen) => differsInCounters(seen, step));
  if (known) recent.splice(recent.indexOf(known), 1);
  else for (const seen of recent) seen.count = 0;

  const seen: Seen = known ?? { callAndOutputHash, count: 0, since: step.at, at: step.at };
  const afterTrouble = step.tests
    ? edits > 0 || recent.some(({ failed }) => failed)
    : ofCall.some(({ failed }) => failed);
  if (step.failure) seen.failed = true;
  else if (step.effect === "run" && afterTrouble) seen.proves = true;
  if (seen.count === 0) Object.assign(seen, { since: step.at, slow: undefined, numbersChange: undefined });
  // An agent that pauses this long before it repeats a call may be waiting for something.
  const direct = step.pace === "watches" || recent.every(({ at, watches }) => at <= seen.at || watches);
  if (seen.count > 0 && direct && step.at - seen.at >= limits.pollSeconds * 1000) seen.slow = true;
  if (known && !same) seen.numbersChange = true;
  if (seen.count === 0 || step.batch === undefined || step.batch !== seen.batch) seen.count++;
  recent.push(
    Object.assign(seen, {
      callAndOutputHash,
      shape: step.shape,
      at: step.at,
      batch: step.batch,
      watches: step.pace && true,
      looks: step.effect === "read" || step.pace !== undefined || /agent|task/i.test(step.tool) || undefined,
    }),
  );
  recent.splice(0, recent.length - limits.maxEvents);
  return known;
}
