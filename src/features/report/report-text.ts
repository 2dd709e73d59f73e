import { counted } from "../../text/counted";
import { momentText } from "../../text/days";
import { excerpt } from "../../text/excerpt";
import { amountText } from "../../text/figures";
import { quote } from "../../text/quote";
import { widthOf } from "../../text/width";
import { spentText } from "../usage/model";
import {
  dollarsText,
  errorCostText,
  errorPlacesText,
  OUTCOMES,
  outcomeText,
  repeatedErrors,
  runsOf,
  summaryText,
  type Project,
  type Report,
  type Run,
} from "./model";
import { t } from "../../text/l10n";
import { labelled, sentences, withAside, withCommas, withFullStop } from "../../text/punctuation";

// The report for a terminal. It gives as much detail as fits one screen.

/** How many of each are listed. `runs` and `waiting` are for each project. */
interface Detail {
  projects: number;
  runs: number;
  waiting: number;
  errors: number;
  closingWords?: boolean;
}

const ALL: Detail = { projects: Infinity, runs: Infinity, waiting: Infinity, errors: Infinity, closingWords: true };
const LESS_AND_LESS: Detail[] = [
  { ...ALL, errors: 5 },
  { ...ALL, errors: 3, closingWords: false },
  { projects: Infinity, runs: 3, waiting: 3, errors: 3 },
  { projects: Infinity, runs: 1, waiting: 2, errors: 3 },
  { projects: Infinity, runs: 0, waiting: 1, errors: 3 },
  ...[8, 6, 4, 3, 2, 1].map((projects) => ({ projects, runs: 0, waiting: 1, errors: 2 })),
];

export interface Screen {
  rows: number;
  columns: number;
}

/** As in "was stopped: 1, finished: 11". */
function tallyText(runs: Run[]): string {
  const tallies = Object.entries(OUTCOMES)
    .map(([outcome, words]) => [words(), runs.filter((run) => run.outcome === outcome).length] as const)
    .flatMap(([words, count]) => (count > 0 ? labelled(words, String(count)) : []));
  return withCommas(tallies);
}

function runLines(run: Run, detail: Detail, { columns }: Screen): string[] {
  const cost = withFullStop(withCommas([amountText("calls", run.cost.calls), dollarsText(run.cost)]));
  const facts = `  ${momentText(run.since)}  ${run.agentName} ${sentences(withFullStop(outcomeText(run)), cost)}`;
  const task = run.job ?? run.prompt;
  const line = task ? sentences(facts, quote(excerpt(task, Math.max(20, columns - widthOf(facts) - 3)))) : facts;
  return detail.closingWords && run.said
    ? [line, `    ${t("It said: {words}", { words: quote(excerpt(run.said, columns - 15)) })}`]
    : [line];
}

function projectLines({ name, runs, waiting, cost }: Project, detail: Detail, screen: Screen): string[] {
  // A single run takes no more room than the line that would stand for it.
  const listed = runs.slice(0, runs.length === detail.runs + 1 ? undefined : detail.runs);
  const [rest, unshown] = [runs.slice(listed.length), waiting.length - detail.waiting];
  const others = listed.length > 0 ? counted(rest.length, "more run") : counted(rest.length, "run");
  return [
    "",
    runs.length > 0 ? labelled(name, withCommas([counted(runs.length, "run"), spentText(cost)])) : name,
    ...listed.flatMap((run) => runLines(run, detail, screen)),
    ...(rest.length > 0 ? [`  ${withAside(others, tallyText(rest))}`] : []),
    ...waiting
      .slice(0, detail.waiting)
      .flatMap(({ text, command }) => [`  ! ${text}`, `    ${t("Run: {command}", { command })}`]),
    ...(unshown > 0 ? [`  ! ${t("brake status lists {count} more.", { count: unshown })}`] : []),
  ];
}

function errorLines(report: Report, detail: Detail, { columns }: Screen): string[] {
  const errors = repeatedErrors(report);
  if (errors.length === 0) return [];
  const rows = errors.slice(0, detail.errors).map((row) => {
    const figures =
      row.projects.length > 0 ? withAside(errorCostText(row), errorPlacesText(row, report)) : errorCostText(row);
    return `  ${labelled(quote(excerpt(row.error, Math.max(60, columns - widthOf(figures) - 6))), figures)}`;
  });
  const title =
    rows.length < errors.length
      ? t("The dearest {shown} of {count} errors that came more than once", {
          shown: rows.length,
          count: errors.length,
        })
      : t("Errors that came more than once");
  return ["", title, ...rows];
}

function linesAt(report: Report, detail: Detail, screen: Screen): string[] {
  const { projects, plans, skipped } = report;
  const rest = projects.slice(detail.projects);
  const isCut = projects.some(({ runs }) => runs.length > detail.runs + 1) || rest.length > 0;
  const unread = skipped.slice(0, detail === ALL ? undefined : 1);
  const notes = [
    ...plans,
    ...(rest.length > 0 ? [t("Not shown: {projects}.", { projects: counted(rest.length, "more project") })] : []),
    ...unread.map(({ file, reason }) => t("Could not read {file}: {reason}.", { file, reason })),
    ...(unread.length < skipped.length
      ? [t("{files} could not be read in all.", { files: counted(skipped.length, "file") })]
      : []),
    ...(isCut ? [t("brake report --all shows everything.")] : []),
  ];
  return [
    summaryText(report),
    ...(runsOf(report).length === 0 ? [t("To look further back, run: brake report --since 7d")] : []),
    ...projects.slice(0, detail.projects).flatMap((project) => projectLines(project, detail, screen)),
    ...errorLines(report, detail, screen),
    ...(notes.length > 0 ? ["", ...notes] : []),
  ];
}

export function reportText(report: Report, screen: Screen, all = false): string {
  const heightOf = (lines: string[]): number =>
    lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / screen.columns)), 0);
  let lines: string[] = [];
  for (const detail of all ? [ALL] : LESS_AND_LESS) {
    lines = linesAt(report, detail, screen);
    if (heightOf(lines) <= screen.rows) break;
  }
  return lines.join("\n");
}
