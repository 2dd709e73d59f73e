import { parentPort } from "node:worker_threads";

// All that passes between the extension host and one of its threads.

/** The `workerData` by which the bundle knows that it was loaded as a thread. */
export const AS_THREAD = "agent-brake-thread";

export interface Request {
  id: number;
  task: string;
  args: unknown[];
}

/** A task's result, or news that nobody has asked for just now. */
export type Reply<News> = { id: number; value: unknown } | { id: number; error: string } | { news: News };

/** From a thread to the host. */
export function post<News>(reply: Reply<News>): void {
  parentPort?.postMessage(reply);
}
