import { constants } from "node:os";
import { isatty } from "node:tty";
import { InvalidArgumentError, type Command } from "commander";
import { UNITS, type Spent } from "../../brake/budget/spend";
import { GUARD_COMMAND, guardRun } from "../../features/run/guard";
import { runCommand, type RunResult } from "../../features/run/run";
import type { OnHeld } from "../../features/run/supervise";
import { heldText } from "../../features/status/stop-text";
import { brakeCommand } from "../../store/installation/brake-command";
import { openHome, type Home } from "../../store/settings/home";
import { nonEmpty } from "../arguments";
import { Asker } from "../ask";
import { EXIT } from "../exit";
import { commandHome, warn } from "../output";
import { reportRun } from "../run-report";
import { t } from "../../text/l10n";

interface Options {
  budget?: Partial<Spent>;
  job?: string;
  wait?: boolean;
}

function addLimit(text: string, budget: Partial<Spent> = {}): Partial<Spent> {
  const [, key, amount] = /^(\w+)=(.*)$/.exec(text) ?? [];
  const unit = UNITS.find((one) => one === key);
  if (!unit)
    throw new InvalidArgumentError(
      t("It must be KEY=VALUE, where KEY is one of {units}.", { units: UNITS.join(", ") }),
    );
  const value = Number(amount);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError(t("Its value must be a number above 0."));
  return { ...budget, [unit]: Math.min(value, budget[unit] ?? Infinity) };
}

/** While we ask, Ctrl+C is a key of ours, so we send the signal that the terminal would have. */
function interrupt(): void {
  process.kill(process.platform === "win32" ? process.pid : 0, "SIGINT");
}

/** Names each stop once, and at a terminal asks for the answer. A headless agent does not read the keyboard. */
function askAboutStops(home: Home, asker: Asker | undefined): OnHeld {
  const named = new Set<string>();
  return (stops) => {
    for (const stop of stops.filter(({ id }) => !named.has(id))) {
      named.add(stop.id);
      warn(heldText(stop, brakeCommand(home)));
    }
    const open = stops.map(({ id }) => id);
    asker?.ask(home, open);
  };
}

function exitLike({ stop, session, exit }: RunResult): void {
  if (stop) process.exitCode = EXIT.stop;
  else if (session === undefined) process.exitCode = EXIT.failed;
  else if (!exit?.signal) process.exitCode = exit?.code ?? EXIT.failed;
  else {
    // A shell leaves a loop only if its command died of the interrupt. The code is for a signal that we would survive.
    const { signal } = exit;
    process.exitCode = 128 + constants.signals[signal];
    if (["SIGINT", "SIGTERM", "SIGHUP"].includes(signal)) process.once("exit", () => process.kill(process.pid, signal));
  }
}

export function register(program: Command): void {
  program
    .command("run")
    .description(t("run a headless agent under the brake: exit 2 if it is stopped, and 1 if it is never heard from"))
    .usage("[options] -- <command...>")
    .argument("<command...>", t("the agent, or a script that starts it"))
    .option(
      "--budget <key=value>",
      t("a limit for the whole run, of {units}; may be repeated", { units: UNITS.join(", ") }),
      addLimit,
    )
    .option("--job <name>", t("count this as a run of that recurring job"), nonEmpty)
    .option("--wait", t("at a stop, hold the agent for your answer"))
    .passThroughOptions()
    .action(async (command: string[], { budget = {}, job, wait = false }: Options) => {
      const home = commandHome();
      const request = { command, cwd: process.cwd(), budget, job, waits: wait, dist: __dirname };
      const asker = isatty(0) && isatty(2) ? new Asker(interrupt, undefined, process.stderr) : undefined;
      const running = runCommand(home, { ...request, tell: warn, onHeld: askAboutStops(home, asker) });
      const result = await running.finally(() => asker?.withdraw());
      reportRun(result, home.env);
      exitLike(result);
    });

  program
    .command(GUARD_COMMAND, { hidden: true })
    .argument("<id>")
    .action((id: string) => guardRun(openHome(), id));
}
