import type { Command } from "commander";
import { decisions, formatDecision } from "../../features/history/decisions";
import { positiveNumber } from "../arguments";
import { commandHome, print } from "../output";

export function registerLog(program: Command): void {
  program
    .command("log")
    .description("show the latest decisions and faults")
    .option("--json", "one JSON object a line")
    .option("--session <id>", "this session only")
    .option("--limit <n>", "how many", positiveNumber, 100)
    .action(({ json, session, limit }: { json?: boolean; session?: string; limit: number }) => {
      const found = decisions(commandHome(), Math.ceil(limit), session);
      for (const decision of found) print(json ? JSON.stringify(decision) : formatDecision(decision));
      if (found.length === 0 && !json) print("Nothing has been decided yet.");
    });
}
