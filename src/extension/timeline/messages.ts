import type { History, Subject, Timeline } from "../../features/history/timeline/model";
import type { Report } from "../../features/report/model";
import type { Spending } from "../../features/usage/model";

// All that passes between the extension, its reading threads and the page.

export type Reading<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

export type ToPage =
  /** Without a subject the page shows history alone, and without a reading it waits for one. */
  | { type: "timeline"; subject: Subject | undefined; reading?: Reading<Timeline>; choices: string[] }
  | { type: "history"; reading: Reading<History> }
  | { type: "spending"; reading: Reading<Spending> }
  | { type: "report"; reading: Reading<Report> }
  | { type: "answered"; subject: Subject }
  | { type: "chime" };

export type FromPage =
  | { type: "ready" }
  | { type: "show"; subject: Subject }
  | { type: "choose"; stop: string; choice: string; text?: string }
  | { type: "open"; id: string }
  | { type: "muted" };

/** The choice that takes the text in the page's box. */
export const ANSWER = "Answer…";
