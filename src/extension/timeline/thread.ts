import type { Subject } from "../../features/history/timeline/model";
import { messageOf } from "../../system/files";
import { Thread } from "../background/thread";
import type { Reading } from "./messages";

/** Reads logs on a thread of its own, so that a long one holds up neither the editor nor the heartbeat. */
export class ReadingThread<Value> extends Thread {
  async read(subject: Subject | "history" | "spending" | "report"): Promise<Reading<Value>> {
    try {
      return { value: (await this.run("readForPage", subject)) as Value };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }
}
