import type { Command } from "commander";
import { neverStopFor } from "../../features/stops/ignore";
import { printable } from "../../text/excerpt";
import { nonEmpty } from "../arguments";
import { commandHome, print } from "../output";

export function registerIgnore(program: Command): void {
  program
    .command("ignore")
    .description("close a stop, and never stop for that command again")
    .argument("<id>", "the stop's id, from brake status")
    .option("--pattern <pattern>", "what to ignore, with * for any text; by default that very command", nonEmpty)
    .action((id: string, { pattern }: { pattern?: string }) => {
      const home = commandHome();
      const saved = neverStopFor(home, id, pattern);
      print(`The agent may go on, and “${printable(saved)}” is ignored from now on.`);
      print(`To undo that, remove it from "ignore" in ${home.configFile}.`);
    });
}
