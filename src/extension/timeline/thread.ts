import { once } from "node:events";
import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import type { Subject } from "../../features/history/timeline/model";
import { messageOf } from "../../system/files";
import type { Environment } from "../../store/settings/home";
import type { Reading } from "./messages";

/** Reads logs on a thread of its own, so that a long one holds up neither the editor nor the heartbeat. */
export class ReadingThread<Value> {
  private worker: Worker | undefined;
  private disposed = false;

  constructor(
    private readonly dist: string,
    private readonly env: Environment,
  ) {}

  /** One read at a time. */
  async read(subject: Subject | "spending" | null): Promise<Reading<Value>> {
    try {
      const threads = await import("node:worker_threads");
      if (this.disposed) return { error: "the page is closed" };
      this.worker ??= new threads.Worker(join(this.dist, "timeline-worker.js"), { execArgv: [], env: { ...this.env } });
      this.worker.postMessage(subject);
      const [reading] = (await once(this.worker, "message")) as [Reading<Value>];
      return reading;
    } catch (error) {
      this.worker = undefined;
      return { error: messageOf(error) };
    }
  }

  dispose(): void {
    this.disposed = true;
    void this.worker?.terminate();
  }
}
