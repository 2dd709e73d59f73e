import type { Level } from "./ladder";

/** One failure within a streak. */
export interface Attempt {
  call: string;
  result: string | undefined;
  /** The track's counters when it was made. */
  steps: number;
  changes: number;
  edits: number;
}

/** An action's failures since it last succeeded or made progress. */
export interface Streak {
  /** The identity of its error. */
  key: string;
  /** Its latest attempt and error, as excerpts. */
  action: string;
  error: string;
  count: number;
  /** The highest level whose hint has been given. */
  hinted: Level;
  since: number;
  /** The name that the agent gave it with `brake record`. */
  name?: string | undefined;
  attempts: Attempt[];
  lastCall: number;
  lastBatch: string | undefined;
}
