import type { Command } from "commander";
import { dismiss } from "../../features/status/inbox";
import { Overview } from "../../features/status/overview";
import { counted } from "../../text/counted";
import { commandHome, print } from "../output";

export function register(program: Command): void {
  program
    .command("dismiss")
    .description("take something that needs no decision out of the inbox")
    .argument("[id]", "from brake status")
    .option("--all", "everything that needs no decision")
    .action((id: string | undefined, { all = false }: { all?: boolean }, command: Command) => {
      if (all === (id !== undefined)) command.error("error: give either an id or --all");
      const home = commandHome();
      const status = new Overview(home).status();
      const gone = dismiss(home, status, id);
      const left = status.inbox.length - gone;
      print(`Dismissed ${counted(gone, "item")}.${left > 0 ? ` The inbox still has ${left}: see brake status.` : ""}`);
    });
}
