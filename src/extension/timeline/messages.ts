import type { History, Subject, Timeline } from "../../features/history/timeline/model";
import type { Report } from "../../features/report/model";
import type { Spending } from "../../features/usage/model";
import type { Language, Translations } from "../../text/l10n";

// All that passes between the extension, its reading threads and the page.

export type Reading<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

/** What the user can do about a stop. `answer` takes the text in the page's box. */
export type ChoiceId =
  | "answer"
  | "continue"
  | "smallStep"
  | "stop"
  | "interrupt"
  | "showTerminal"
  | "neverStop"
  | "neverStopHere"
  | "setBudget"
  | "explain"
  | "showTimeline";

export interface PageChoice {
  id: ChoiceId;
  label: string;
}

export type ToPage =
  /** The first message, since the page's script cannot read the translations itself. */
  | { type: "language"; language: Language; translations: Translations }
  /** Without a subject the page shows history alone, and without a reading it waits for one. */
  | { type: "timeline"; subject: Subject | undefined; reading?: Reading<Timeline>; choices: PageChoice[] }
  | { type: "history"; reading: Reading<History> }
  | { type: "spending"; reading: Reading<Spending> }
  | { type: "report"; reading: Reading<Report> }
  | { type: "answered"; subject: Subject }
  | { type: "chime" };

export type FromPage =
  | { type: "ready" }
  | { type: "show"; subject: Subject }
  | { type: "choose"; stop: string; choice: ChoiceId; text?: string }
  | { type: "open"; id: string }
  | { type: "muted" };
