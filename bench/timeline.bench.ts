// How long the timeline page waits for its reading thread, and how long that keeps the editor's own thread busy.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { ReadingThread } from "../src/extension/timeline/thread";
import { ROOT, Sandbox } from "../test/support/sandbox";
import { migration, StoredSession } from "../test/support/stored";
import { report } from "./figures";

async function main() {
  const sandbox = new Sandbox();
  const thread = new ReadingThread(join(ROOT, "dist"), sandbox.env);
  try {
    const long = new StoredSession(sandbox, "long").pad(100_000).loop();
    const { file } = migration(sandbox);
    for (let n = 0; n < 998; n++) copyFileSync(file, file.replace("migration", `copy-${n}`));
    const delays = monitorEventLoopDelay({ resolution: 1 });
    const time = async (what, subject) => {
      const started = performance.now();
      const { value, error } = await thread.read(subject);
      if (error) throw new Error(error);
      report(`${what} (${Math.round(JSON.stringify(value).length / 1000)} kB)`, performance.now() - started, " ms");
    };
    delays.enable();
    await time("the timeline of 100,000 events, first read", long.subject);
    await time("the same, read again", long.subject);
    await time("the history of 1,000 sessions with that one among them, first read", "history");
    await time("the same, read again", "history");
    report("the longest stall of the asking thread", delays.max / 1e6, " ms");
  } finally {
    thread.dispose();
    sandbox.dispose();
  }
}

void main();
