import { Option, type Command } from "commander";
import { describeStop } from "../../brake/rules";
import { lastRun } from "../../features/stops/last-run";
import { nonEmpty } from "../arguments";
import { EXIT } from "../exit";
import { commandHome, show } from "../output";

interface Options {
  session?: string;
  job?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("stopped")
    .description("for scripts: exit 2 if the latest run in this folder was stopped, and 0 if it was not")
    .option("--session <id>", "this session instead", nonEmpty)
    .addOption(new Option("--job <name>", "the latest run of this job instead").conflicts("session"))
    .option("--json", "as one JSON object")
    .action((options: Options) => {
      const { session, stop } = lastRun(commandHome(), { ...options, folder: process.cwd() });
      if (stop) process.exitCode = EXIT.stop;
      const details = stop && { id: stop.id, reason: stop.reason, action: stop.action, error: stop.error };
      show(options, { session, stop: details ?? null }, () =>
        stop ? `Stopped (${stop.reason}): ${describeStop(stop)}.` : "It was not stopped.",
      );
    });
}
