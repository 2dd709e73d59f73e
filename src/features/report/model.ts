import { counted } from "../../text/counted";
import { momentText } from "../../text/days";
import { amountText } from "../../text/figures";
import { knownText, spentText, type UsageRow } from "../usage/model";
import { t } from "../../text/l10n";
import { folderName } from "../../text/folder-names";
import { sentences, withAside, withCommas } from "../../text/punctuation";

// What `brake report` and the top of History show. The page's bundle has this file, so it needs no Node.

/** How a run stands, with the words for it. What needs the user most comes first. */
export const OUTCOMES = {
  waiting: () => t("waits at a stop"),
  stopped: () => t("was stopped"),
  "vendor-limit": () => t("hit its vendor's limit"),
  failed: () => t("ended on a failure"),
  running: () => t("is still running"),
  unfinished: () => t("has no recorded end"),
  finished: () => t("finished"),
};
export type Outcome = keyof typeof OUTCOMES;

export type Cost = Omit<UsageRow, "key">;

/** One session, as far as it falls into the report's span. */
export interface Run {
  agent: string;
  agentName: string;
  session: string;
  /** The key of its log, if we watched it. */
  key: string | undefined;
  project: string | undefined;
  job: string | undefined;
  /** The opening words of what it was asked, and of what it said last. */
  prompt: string | undefined;
  said: string | undefined;
  since: number;
  until: number;
  outcome: Outcome;
  /** How often we stopped it, and how many of those stops only waited for a plan's reset. */
  stops: number;
  planWaits: number;
  /** The loops in its record that nothing stopped. */
  loops: number;
  cost: Cost;
}

/** An item of the inbox. */
export interface Waiting {
  id: string;
  text: string;
  /** The whole command line that deals with it. */
  command: string;
}

export interface Project {
  /** Undefined for what belongs to no folder. */
  folder: string | undefined;
  /** The folder, from the user's home where it lies there. */
  name: string;
  /** Those that need the user first, and then the dearest. */
  runs: Run[];
  waiting: Waiting[];
  cost: Cost;
}

/** One error, in whatever runs and projects it came. */
export interface RecurringError {
  error: string;
  /** The latest call that failed with it. */
  action: string;
  /** Of failed calls. */
  count: number;
  runs: number;
  projects: string[];
  /** Those calls' share of what their turns cost, where that is known. */
  dollars: number | undefined;
}

export interface Report {
  since: number;
  /** Those with something waiting first, and then the dearest. */
  projects: Project[];
  /** The dearest first. */
  errors: RecurringError[];
  cost: Cost;
  /** A sentence for each window of a subscription. */
  plans: string[];
  skipped: { file: string; reason: string }[];
}

export function runsOf({ projects }: Report): Run[] {
  return projects.flatMap(({ runs }) => runs);
}

export function waitingText(count: number): string {
  if (count === 0) return t("Nothing waits for you.");
  return count === 1 ? t("One thing waits for you.") : t("{count} things wait for you.", { count });
}

/** The whole report in two sentences. */
export function summaryText(report: Report): string {
  const [runs, since] = [runsOf(report).length, momentText(report.since)];
  const waiting = waitingText(report.projects.flatMap((project) => project.waiting).length);
  if (runs === 0) return sentences(t("No agent has worked since {since}.", { since }), waiting);
  return sentences(
    t("Since {since}: {runs}, {spent}.", { since, runs: counted(runs, "run"), spent: spentText(report.cost) }),
    waiting,
  );
}

export function outcomeText({ outcome, stops, planWaits, loops }: Run): string {
  const words = OUTCOMES[outcome]();
  if (loops > 0) return withAside(words, counted(loops, "loop"));
  if (stops === 0 || outcome === "waiting" || outcome === "stopped") return words;
  return stops === planWaits
    ? t("{outcome} (waited for its plan)", { outcome: words })
    : withAside(words, counted(stops, "stop"));
}

export function dollarsText(cost: Cost): string {
  return cost.allDollars || cost.dollars > 0 ? knownText(cost, "dollars") : t("cost unknown");
}

/** An error that came once is part of ordinary work. */
export function repeatedErrors({ errors }: Report): RecurringError[] {
  return errors.filter(({ count }) => count > 1);
}

/** As in "7 failed calls in 3 runs, about $0.50". */
export function errorCostText({ count, runs, dollars }: RecurringError): string {
  const calls = t("{calls} in {runs}", { calls: counted(count, "failed call"), runs: counted(runs, "run") });
  return dollars === undefined
    ? calls
    : t("{calls}, about {amount}", { calls, amount: amountText("dollars", dollars) });
}

/** The end of each project's path, as far as it tells the report's projects apart. */
export function errorPlacesText({ projects }: RecurringError, { errors }: Report): string {
  if (projects.length > 3) return counted(projects.length, "project");
  const all = errors.flatMap((error) => error.projects);
  return withCommas(projects.map((folder) => folderName(folder, all)));
}
