import type { Command } from "commander";
import { sessionContext } from "../../app/instructions";
import { Monitor } from "../../app/monitor";
import { Overview } from "../../app/overview";
import { markSeen } from "../../store/notices";
import { Asker } from "../ask";
import { commandHome, print } from "../output";
import { statusJson, statusText } from "../status-format";

function watch(json: boolean): void {
  const leave = (): void => process.exit(0);
  const asker = !json && process.stdin.isTTY && process.stdout.isTTY ? new Asker(leave) : undefined;
  let shown = "";
  const monitor = new Monitor(commandHome(), (status) => {
    const text = json ? statusJson(status) : statusText(status);
    if (text !== shown) print((shown = text));
    if (!json) for (const { id } of status.stops) markSeen(monitor.home, id);
    asker?.ask(monitor.home, status.stops[0]?.id);
  });
  process.on("exit", () => monitor.dispose());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, leave);
  monitor.start();
}

export function registerStatus(program: Command): void {
  program
    .command("status")
    .description("show failing actions and open stops")
    .option("--json", "as one JSON object")
    .action(({ json }: { json?: boolean }) => {
      const home = commandHome();
      const status = new Overview(home).status();
      if (json) print(statusJson(status));
      else print(home.config.enabled ? statusText(status) : `Off: "enabled" is false in ${home.configFile}.`);
    });

  program
    .command("context")
    .description("print what a model is told at the start of a session")
    .action(() => {
      const home = commandHome();
      if (home.config.enabled) print(sessionContext(home));
    });

  program
    .command("watch")
    .description("attend stops from this terminal: agents wait for your answer")
    .option("--json", "print the status object at the start and on each change")
    .action(({ json = false }: { json?: boolean }) => watch(json));
}
