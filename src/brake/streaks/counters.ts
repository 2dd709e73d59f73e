import type { Step } from "../classify/step";

/** Running totals for one agent. If a total is the same at two failures, no such event happened between them. */
export interface Counters {
  calls: number;
  /** Calls other than successful reads. A parallel batch counts once, and so do edits in a row. */
  steps: number;
  /** Things that could alter a result: a successful edit, or another successful command that is not read-only. */
  changes: number;
  edits: number;
  /** Successes other than reads. */
  successes: number;
  /** Commands that succeeded. */
  successfulRuns: number;
  /** The hash of the last command that was not read-only. Running it again does not count as a change. */
  lastRun?: string;
  lastBatch?: string | undefined;
  /** The last step was a successful edit. */
  editing?: boolean;
}

export function newCounters(): Counters {
  return { calls: 0, steps: 0, changes: 0, edits: 0, successes: 0, successfulRuns: 0 };
}

export function tick(counters: Counters, { effect, edits, failure, callHash, batch }: Step): void {
  const parallel = batch !== undefined && batch === counters.lastBatch;
  counters.lastBatch = batch;
  if (!parallel) counters.calls++;
  if (effect === "read" && !failure) return;
  const plainEdit = effect === "edit" && !failure;
  if (!parallel && !(plainEdit && counters.editing)) counters.steps++;
  counters.editing = plainEdit;
  if (edits ?? plainEdit) counters.edits++;
  if (edits ?? !failure) counters.successes++;
  if (plainEdit || (effect === "run" && (edits ?? !failure) && callHash !== counters.lastRun)) counters.changes++;
  if (effect !== "run") return;
  counters.lastRun = callHash;
  if (!failure) counters.successfulRuns++;
}
