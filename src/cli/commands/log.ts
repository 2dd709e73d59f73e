import type { Command } from "commander";
import { decisions, formatDecision } from "../../features/history/decisions";
import { positiveNumber } from "../arguments";
import { commandHome, print } from "../output";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("log")
    .description(t("show the latest decisions and faults"))
    .option("--json", t("one JSON object a line"))
    .option("--session <id>", t("this session only"))
    .option("--turns", t("also each turn's calls and failures; the preset advisory always shows them"))
    .option("--limit <n>", t("how many"), positiveNumber, 100)
    .action(({ json, session, turns, limit }: { json?: boolean; turns?: true; session?: string; limit: number }) => {
      const found = decisions(commandHome(), Math.ceil(limit), session, turns);
      for (const decision of found) print(json ? JSON.stringify(decision) : formatDecision(decision));
      if (found.length === 0 && !json) print(t("Nothing has been decided yet."));
    });
}
