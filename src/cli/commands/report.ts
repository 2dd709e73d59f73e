import type { Command } from "commander";
import { runsOf, type Report } from "../../features/report/model";
import { ReportReader, yesterdayEvening } from "../../features/report/report";
import { reportText } from "../../features/report/report-text";
import { pastDate } from "../arguments";
import { commandHome, show } from "../output";
import { t } from "../../text/l10n";

/** For output that goes to no terminal. */
const USUAL_SCREEN = { rows: 30, columns: 120 };
const SMALLEST_SCREEN = { rows: 22, columns: 60 };
/** The command's own line and the next prompt are on the screen too. */
const PROMPT_ROWS = 2;

function asJson(report: Report): object {
  const sessions = runsOf(report).map((run) => {
    const { agent, session, project, job, prompt, said, since, until, outcome, stops, loops, cost } = run;
    const spent = { calls: cost.calls, tokens: cost.tokens || null, dollars: cost.allDollars ? cost.dollars : null };
    const texts = { project: project ?? null, job: job ?? null, prompt: prompt ?? null, said: said ?? null };
    return { agent, session, ...texts, since, until, outcome, stops, loops, ...spent };
  });
  return {
    since: report.since,
    sessions,
    errors: report.errors.map((error) => ({ ...error, dollars: error.dollars ?? null })),
    waiting: report.projects.flatMap(({ folder, waiting }) =>
      waiting.map((item) => ({ ...item, project: folder ?? null })),
    ),
    skipped: report.skipped,
  };
}

export function register(program: Command): void {
  program
    .command("report")
    .description(t("show what ran since yesterday evening, how it ended, what it cost, and what waits for you"))
    .option("--since <when>", t("from then on, as in 2026-03-02, 2026-03-02T22:00, 12h or 7d"), pastDate)
    .option("--all", t("everything, even if it does not fit the screen"))
    .option("--json", t("all of it, as one JSON object"))
    .action((options: { since?: number; all?: boolean; json?: boolean }) => {
      const report = new ReportReader(options.since ?? yesterdayEvening()).read(commandHome());
      const { isTTY, rows, columns } = process.stdout;
      const ofTerminal = {
        rows: Math.max(SMALLEST_SCREEN.rows, rows - PROMPT_ROWS),
        columns: Math.max(SMALLEST_SCREEN.columns, columns),
      };
      show(options, asJson(report), () => reportText(report, isTTY ? ofTerminal : USUAL_SCREEN, options.all));
    });
}
