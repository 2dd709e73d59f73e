import type { NamedChecks } from "../checks";
import type { Step } from "../classify/step";

/**
 * Whether two calls differ only in numbers. `echo item 1` and `echo item 2` go through a list, so they are not idle.
 */
function countsOff(before: string, now: string): boolean {
  return before !== now && before.replace(/\d+/g, "0") === now.replace(/\d+/g, "0");
}

function mayBePoll({ failure, edits, effect }: Step): boolean {
  return failure !== undefined && !failure.signIn && failure.outlook !== "lasting" && !edits && effect !== "edit";
}

/** The reasons why a call adds to no streak. A failed call that has one of them is counted as a poll instead. */
export const NOT_COUNTED: NamedChecks<{ step: Step; sinceWait: string[] | undefined; lastIdle: string | undefined }> = {
  refused: ({ step }) => step.refusal !== undefined,
  "own-command": ({ step }) => step.effect === "none" && step.own,
  interrupted: ({ step }) => step.effect === "none",
  ignored: ({ step }) => step.ignored,
  "negative-answer": ({ step }) => step.negativeAnswer,
  "counting-off": ({ step, lastIdle = "" }) => step.idles && countsOff(lastIdle, step.action),
  waiting: ({ step }) => mayBePoll(step) && step.pace === "waits",
  "check-after-wait": ({ step, sinceWait }) => mayBePoll(step) && sinceWait?.includes(step.callHash) === false,
  "says-pending": ({ step }) => mayBePoll(step) && step.failure?.outlook === "pending",
};
