import type { Command } from "commander";
import { neverStopFor } from "../../features/stops/ignore";
import { printable } from "../../text/excerpt";
import { nonEmpty } from "../arguments";
import { commandHome, print } from "../output";

export function register(program: Command): void {
  program
    .command("ignore")
    .description("close a stop, and never stop for that command again")
    .argument("<id>", "the stop's id, from brake status")
    .option("--pattern <pattern>", "what to ignore, with * for any text; by default that very command", nonEmpty)
    .option("--project", "only in the project where it was stopped")
    .action((id: string, { pattern, project }: { pattern?: string; project?: boolean }) => {
      const home = commandHome();
      const saved = neverStopFor(home, id, pattern, project);
      print(`The agent may go on, and “${printable(saved.pattern)}” is ignored from now on.`);
      print(`To undo that, remove it from "ignore" in ${saved.file}.`);
    });
}
