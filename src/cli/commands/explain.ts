import type { Command } from "commander";
import { explain } from "../../features/history/explain";
import { commandHome, print } from "../output";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("explain")
    .description(t("show the steps that led to a hint or a stop"))
    .argument("<id>", t("from brake status or brake log"))
    .action((id: string) => print(explain(commandHome(), id)));
}
