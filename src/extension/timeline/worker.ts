import { parentPort } from "node:worker_threads";
import { HistoryReader } from "../../features/history/timeline/history";
import type { History, Subject, Timeline } from "../../features/history/timeline/model";
import { TimelineReader } from "../../features/history/timeline/timeline";
import { RecentSpending } from "../../features/history/timeline/spending";
import type { Spending } from "../../features/usage/model";
import { messageOf } from "../../system/files";
import { openHome } from "../../store/settings/home";

// The entry point of a reading thread. It answers a subject with its timeline, and null with the history.

const history = new HistoryReader();
const spending = new RecentSpending();
let timeline: TimelineReader | undefined;

function read(subject: Subject | "spending" | null): Timeline | History | Spending {
  if (subject === "spending") return spending.read(openHome());
  if (!subject) return history.read(openHome());
  if (!timeline || JSON.stringify(timeline.subject) !== JSON.stringify(subject)) timeline = new TimelineReader(subject);
  return timeline.read(openHome());
}

parentPort?.on("message", (subject: Subject | "spending" | null) => {
  try {
    parentPort?.postMessage({ value: read(subject) });
  } catch (error) {
    parentPort?.postMessage({ error: messageOf(error) });
  }
});
