import { Option, type Command } from "commander";
import { describeStop } from "../../brake/rules";
import { lastRun } from "../../features/stops/last-run";
import { nonEmpty } from "../arguments";
import { EXIT } from "../exit";
import { commandHome, show } from "../output";
import { t } from "../../text/l10n";

interface Options {
  session?: string;
  job?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("stopped")
    .description(t("for scripts: exit 2 if the latest run in this folder was stopped, and 0 if it was not"))
    .option("--session <id>", t("this session instead"), nonEmpty)
    .addOption(new Option("--job <name>", t("the latest run of this job instead")).conflicts("session"))
    .option("--json", t("as one JSON object"))
    .action((options: Options) => {
      const { session, stop } = lastRun(commandHome(), { ...options, folder: process.cwd() });
      if (stop) process.exitCode = EXIT.stop;
      const details = stop && { id: stop.id, reason: stop.reason, action: stop.action, error: stop.error };
      show(options, { session, stop: details ?? null }, () =>
        stop
          ? t("Stopped ({reason}): {why}.", { reason: stop.reason, why: describeStop(stop) })
          : t("It was not stopped."),
      );
    });
}
