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
  /** It checks a fix: the same command failed not long before, or it runs tests after an edit. */
  proves?: true | undefined;
  /** It was asked again after a good while. */
  slow?: boolean | undefined;
  shape?: Step["shape"];
  /** The output was the same but for a counter or an id. */
  numbersChange?: boolean | undefined;
}

/** All the calls of a cycle share one stop and one Continue. */
export const CYCLE = "cycle";

/** A counter rises by about one. A number that leaps is a measurement. */
const MAX_RISE = 10;

function differsInCounters({ shape: before }: Seen, { shape }: Step): boolean {
  return (
    shape !== undefined && before?.hash === shape.hash && shape.sum >= before.sum && shape.sum <= before.sum + MAX_RISE
  );
}

/** Notes a step among the recent ones. Undefined means that it brought something new, and all counts start again. */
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
  // Whoever lets that much time pass before asking again may be waiting for something.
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
    }),
  );
  recent.splice(0, recent.length - limits.maxEvents);
  return known;
}
