import { Argument, type Command } from "commander";
import { CONNECTABLE } from "../../agents";
import { sessionContext } from "../../features/instructions/instructions";
import { runHook } from "../../features/live/hook";
import { encodingProblems } from "../../store/settings/encodings";
import { commandHome, print, warn } from "../output";
import { readInput, writeOutput } from "../stdio";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("hook")
    .description(t("what a connected agent calls: its payload on stdin, the reply on stdout"))
    .addArgument(new Argument("<agent>").choices(CONNECTABLE))
    .option("--gate", t("let the launcher skip Node unless something waits for the session"))
    .action((agent: string) => runHook(agent, readInput, writeOutput, () => import("../../features/gate/main")));

  program
    .command("context")
    .description(t("print what a model is told at the start of a session"))
    .action(() => {
      const home = commandHome();
      encodingProblems(home).forEach(warn);
      if (home.config.enabled) print(sessionContext(home));
    });
}
