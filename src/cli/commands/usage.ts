import { Option, type Command } from "commander";
import { agentName } from "../../agents/names";
import { causeOf } from "../../features/audit/replay";
import { GROUPINGS, knownText, unwatchedText, type Grouping, type UsageRow } from "../../features/usage/model";
import { evidenceText, proposals, type Proposal } from "../../features/usage/propose";
import { SpendingReader, usageRows } from "../../features/usage/usage";
import { printable } from "../../text/excerpt";
import { amountText } from "../../text/figures";
import { widthOf } from "../../text/width";
import { pastDate } from "../arguments";
import { commandHome, print, warn } from "../output";
import { t } from "../../text/l10n";

interface Options {
  since?: number;
  by: Grouping;
  json?: boolean;
  propose?: boolean;
}

/** A total that lacks a part is unknown, and `atLeast` has what is known of it. */
function asJson({ key, calls, tokens, dollars, allTokens, allDollars, estimated }: UsageRow): object {
  const atLeast = { ...(!allTokens && tokens > 0 && { tokens }), ...(!allDollars && dollars > 0 && { dollars }) };
  const totals = {
    key,
    calls,
    tokens: allTokens ? tokens : null,
    dollars: allDollars ? dollars : null,
    ...(estimated && { estimated }),
  };
  return Object.keys(atLeast).length > 0 ? { ...totals, atLeast } : totals;
}

function asTable(rows: UsageRow[], by: Grouping): string {
  if (rows.length === 0)
    return by === "job" ? t("No job has run. BRAKE_JOB names one.") : t("No agent has been at work.");
  const cells = [
    [
      { day: t("day"), agent: t("agent"), project: t("project"), job: t("job") }[by],
      t("calls"),
      t("tokens"),
      t("dollars"),
    ],
    ...rows.map((row) => [
      by === "agent" ? agentName(row.key) : printable(row.key),
      row.calls.toLocaleString("en"),
      knownText(row, "tokens"),
      knownText(row, "dollars"),
    ]),
  ];
  const width = (column: number): number => Math.max(...cells.map((line) => widthOf(line[column] ?? "")));
  const padded = (cell: string, column: number): string => {
    const padding = " ".repeat(width(column) - widthOf(cell));
    return column === 0 ? cell + padding : padding + cell;
  };
  const lines = cells.map((line) => line.map(padded).join("  "));
  const notes = [t("Dollars are estimates at list prices."), unwatchedText(rows) ?? []].flat();
  if (rows.some(({ estimated }) => estimated))
    notes.push(
      t('“About” means that a model has no known price, so we guessed one. The setting "prices" corrects it.'),
    );
  return [...lines, "", ...notes].join("\n");
}

function proposalsText(proposed: Proposal[]): string {
  const lines = proposed.map((one) => {
    const values = { amount: amountText(one.unit, one.limit), evidence: evidenceText(one) };
    if (one.scope === "turn") return t("{amount} a turn: {evidence}.", values);
    return one.scope === "day"
      ? t("{amount} a day: {evidence}.", values)
      : t("{amount} a session: {evidence}.", values);
  });
  return lines.length > 0 ? lines.join("\n") : t("There is too little history to propose a limit.");
}

export function register(program: Command): void {
  program
    .command("usage")
    .description(t("show what your agents have spent, in calls, tokens and dollars"))
    .option("--since <date>", t("from this day on, as in 2026-03-02"), pastDate)
    .addOption(new Option("--by <what>", t("a line for each of these")).choices(GROUPINGS).default("day"))
    .option("--propose", t('propose limits for the setting "budget" instead'))
    .option("--json", t("as one JSON list"))
    .action(({ since, by, json, propose }: Options) => {
      const lines = new SpendingReader(since).read(commandHome(), (file, error) =>
        warn(t("{file} is left out: {cause}", { file, cause: causeOf(error) })),
      );
      if (propose) print(json ? JSON.stringify(proposals(lines)) : proposalsText(proposals(lines)));
      else print(json ? JSON.stringify(usageRows(lines, by).map(asJson)) : asTable(usageRows(lines, by), by));
    });
}
