import type { Failure } from "../classify/outcome/failure";
import type { Step } from "../classify/step";

/** A check that keeps failing while the agent waits for something. */
export interface Poll {
  key: string;
  count: number;
  since: number;
}

const CHECKS_PER_WAIT = 4;

/** Updates the list of calls since the agent last waited. The first few different calls after a wait count as polls. */
export function sinceWait(checked: string[] | undefined, step: Step): string[] | undefined {
  if (step.pace === "waits") return [];
  const changed = step.effect !== "read" && (!step.failure || step.edits);
  return !checked || changed || checked.length + 1 >= CHECKS_PER_WAIT ? undefined : [...checked, step.callHash];
}

export function polled(poll: Poll | undefined, step: Step, { errorHash }: Failure): Poll {
  const key = `poll ${step.actionHash} ${errorHash ?? step.at}`;
  return poll?.key === key ? { ...poll, count: poll.count + 1 } : { key, count: 1, since: step.at };
}
