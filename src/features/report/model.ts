import { counted } from "../../text/counted";
import { momentText } from "../../text/days";
import { amountText } from "../../text/figures";
import { knownText, spentText, type UsageRow } from "../usage/model";

// What `brake report` and the top of History show. The page's bundle has this file, so it needs no Node.

/** How a run stands, with the words for it. What needs the user most comes first. */
export const OUTCOMES = {
  waiting: "waits at a stop",
  stopped: "was stopped",
  "vendor-limit": "hit its vendor's limit",
  failed: "ended on a failure",
  running: "is still running",
  unfinished: "has no recorded end",
  finished: "finished",
} as const;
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
  if (count === 0) return "Nothing waits for you.";
  return count === 1 ? "One thing waits for you." : `${count} things wait for you.`;
}

/** The whole report in two sentences. */
export function summaryText(report: Report): string {
  const [runs, since] = [runsOf(report).length, momentText(report.since)];
  const waiting = waitingText(report.projects.flatMap((project) => project.waiting).length);
  if (runs === 0) return `No agent has worked since ${since}. ${waiting}`;
  return `Since ${since}: ${counted(runs, "run")}, ${spentText(report.cost)}. ${waiting}`;
}

export function outcomeText({ outcome, stops, planWaits, loops }: Run): string {
  if (loops > 0) return `${OUTCOMES[outcome]} (${counted(loops, "loop")})`;
  if (stops === 0 || outcome === "waiting" || outcome === "stopped") return OUTCOMES[outcome];
  return stops === planWaits
    ? `${OUTCOMES[outcome]} (waited for its plan)`
    : `${OUTCOMES[outcome]} (${counted(stops, "stop")})`;
}

export function dollarsText(cost: Cost): string {
  return cost.allDollars || cost.dollars > 0 ? knownText(cost, "dollars") : "cost unknown";
}

/** An error that came once is part of ordinary work. */
export function repeatedErrors({ errors }: Report): RecurringError[] {
  return errors.filter(({ count }) => count > 1);
}

/** As in "7 calls in 3 runs, about $0.50". */
export function errorCostText({ count, runs, dollars }: RecurringError): string {
  const calls = `${counted(count, "failed call")} in ${counted(runs, "run")}`;
  return dollars === undefined ? calls : `${calls}, about ${amountText("dollars", dollars)}`;
}

/** The last part of each project's path. */
export function errorPlacesText({ projects }: RecurringError): string {
  if (projects.length > 3) return counted(projects.length, "project");
  return projects.map((folder) => /[^/\\]*$/.exec(folder)?.[0]).join(", ");
}
