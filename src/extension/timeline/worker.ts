import { parentPort } from "node:worker_threads";
import { HistoryReader } from "../../features/history/timeline/history";
import type { History, Subject, Timeline } from "../../features/history/timeline/model";
import { TimelineReader } from "../../features/history/timeline/timeline";
import { messageOf } from "../../system/files";
import { openHome } from "../../store/settings/home";

// The entry point of a reading thread. It answers a subject with its timeline, and null with the history.

const history = new HistoryReader();
let timeline: TimelineReader | undefined;

function read(subject: Subject | null): Timeline | History {
  if (!subject) return history.read(openHome());
  if (!timeline || JSON.stringify(timeline.subject) !== JSON.stringify(subject)) timeline = new TimelineReader(subject);
  return timeline.read(openHome());
}

parentPort?.on("message", (subject: Subject | null) => {
  try {
    parentPort?.postMessage({ value: read(subject) });
  } catch (error) {
    parentPort?.postMessage({ error: messageOf(error) });
  }
});
