import type { Command } from "commander";
import { neverStopFor } from "../../features/stops/ignore";
import { printable } from "../../text/excerpt";
import { nonEmpty } from "../arguments";
import { commandHome, print } from "../output";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("ignore")
    .description(t("close a stop, and never stop for that command again"))
    .argument("<id>", t("the stop's id, from brake status"))
    .option("--pattern <pattern>", t("what to ignore, with * for any text; by default that very command"), nonEmpty)
    .option("--project", t("only in the project where it was stopped"))
    .action((id: string, { pattern, project }: { pattern?: string; project?: boolean }) => {
      const home = commandHome();
      const saved = neverStopFor(home, id, pattern, project);
      print(t("The agent may go on, and “{pattern}” is ignored from now on.", { pattern: printable(saved.pattern) }));
      print(t('To undo that, remove it from "ignore" in {file}.', { file: saved.file }));
    });
}
