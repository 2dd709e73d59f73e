import { HistoryReader } from "../../features/history/timeline/history";
import type { History, Subject, Timeline } from "../../features/history/timeline/model";
import { TimelineReader } from "../../features/history/timeline/timeline";
import { RecentSpending } from "../../features/history/timeline/spending";
import type { Report } from "../../features/report/model";
import { ReportReader, yesterdayEvening } from "../../features/report/report";
import type { Spending } from "../../features/usage/model";
import type { Home } from "../../store/settings/home";

// The thread's half of `ReadingThread`.

const history = new HistoryReader();
const spending = new RecentSpending();
let report: ReportReader | undefined;
let timeline: TimelineReader | undefined;

export function readForPage(
  home: Home,
  subject: Subject | "history" | "spending" | "report",
): Timeline | History | Spending | Report {
  if (subject === "report") {
    if (report?.since !== yesterdayEvening()) report = new ReportReader(yesterdayEvening());
    return report.read(home);
  }
  if (subject === "spending") return spending.read(home);
  if (subject === "history") return history.read(home);
  if (!timeline || JSON.stringify(timeline.subject) !== JSON.stringify(subject)) timeline = new TimelineReader(subject);
  return timeline.read(home);
}
