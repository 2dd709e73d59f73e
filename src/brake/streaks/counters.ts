import type { Step } from "../classify/step";

/** Counters that only rise. Two moments with the same number had no such event between them. */
export interface Clock {
  calls: number;
  /** Calls that were no reads. A parallel batch is one step, and so is a run of edits. */
  steps: number;
  /** Things that could alter a result: a successful edit, or another command that is not read-only. */
  changes: number;
  edits: number;
  /** Successes other than reads. */
  gains: number;
  /** Commands that succeeded. */
  runs: number;
  /** The last command that was not read-only. Running it again is no change. */
  lastRun?: string;
  lastBatch?: string | undefined;
  /** The last step was a successful edit. */
  editing?: boolean;
}

export function newClock(): Clock {
  return { calls: 0, steps: 0, changes: 0, edits: 0, gains: 0, runs: 0 };
}

export function tick(clock: Clock, { effect, edits, failure, call, batch }: Step): void {
  const parallel = batch !== undefined && batch === clock.lastBatch;
  clock.lastBatch = batch;
  if (!parallel) clock.calls++;
  if (effect === "read" && !failure) return;
  const plainEdit = effect === "edit" && !failure;
  if (!parallel && !(plainEdit && clock.editing)) clock.steps++;
  clock.editing = plainEdit;
  if (edits ?? plainEdit) clock.edits++;
  if (edits ?? !failure) clock.gains++;
  if (plainEdit || (effect === "run" && call !== clock.lastRun)) clock.changes++;
  if (effect !== "run") return;
  clock.lastRun = call;
  if (!failure) clock.runs++;
}
