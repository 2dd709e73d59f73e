import type { Command } from "commander";
import { dismiss } from "../../features/status/inbox";
import { Overview } from "../../features/status/overview";
import { counted } from "../../text/counted";
import { commandHome, print } from "../output";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

export function register(program: Command): void {
  program
    .command("dismiss")
    .description(t("take something that needs no decision out of the inbox"))
    .argument("[id]", t("from brake status"))
    .option("--all", t("everything that needs no decision"))
    .action((id: string | undefined, { all = false }: { all?: boolean }, command: Command) => {
      if (all === (id !== undefined)) command.error(t("error: give either an id or --all"));
      const home = commandHome();
      const status = new Overview(home).status();
      const gone = dismiss(home, status, id);
      const left = status.inbox.length - gone;
      const rest = left > 0 && t("The inbox still has {left}: see brake status.", { left });
      print(sentences(t("Dismissed {items}.", { items: counted(gone, "item") }), rest));
    });
}
