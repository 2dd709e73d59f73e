import type { Failure } from "../classify/outcome/failure";
import type { Policy } from "../policy";
import type { Step } from "../classify/step";
import type { Evidence } from "../verdict";

/** A check that keeps failing while the agent waits for something. */
export interface Poll {
  key: string;
  count: number;
  since: number;
}

const CHECKS_PER_WAIT = 4;

/** One wait covers a few checks, each of them once. */
export function sinceWait(checked: string[] | undefined, step: Step): string[] | undefined {
  if (step.pace === "waits") return [];
  const changed = step.effect !== "read" && (!step.failure || step.edits);
  return !checked || changed || checked.length + 1 >= CHECKS_PER_WAIT ? undefined : [...checked, step.callHash];
}

export function isPoll(step: Step, { outlook, signIn }: Failure, checked: string[] | undefined): boolean {
  if (signIn || outlook === "lasting" || step.edits || step.effect === "edit") return false;
  return checked?.includes(step.callHash) === false || step.pace === "waits" || outlook === "pending";
}

export function polled(poll: Poll | undefined, step: Step, { errorHash }: Failure): Poll {
  const key = `poll ${step.actionHash} ${errorHash ?? step.at}`;
  return poll?.key === key ? { ...poll, count: poll.count + 1 } : { key, count: 1, since: step.at };
}

/** A poll is no failure, but what has not come after so many is not coming. */
export function endlessPoll(
  poll: Poll,
  step: Step,
  { error }: Failure,
  policy: Policy,
  limitMultiplier: number,
): Evidence | undefined {
  const long = step.at - poll.since >= policy.stalledMinutes * 60_000;
  return long && poll.count >= policy.pollLimit * limitMultiplier
    ? { ...poll, reason: "stalled", action: step.action, error }
    : undefined;
}
