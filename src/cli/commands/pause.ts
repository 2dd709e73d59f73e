import type { Command } from "commander";
import { pause, resume } from "../../features/stops/control";
import { momentText } from "../../text/days";
import { positiveNumber } from "../arguments";
import { commandHome, print } from "../output";
import { pauseEffect } from "../../features/stops/outcome-text";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

export function register(program: Command): void {
  program
    .command("pause")
    .description(t("let stopped agents go on, and stop none for a while"))
    .option("--minutes <n>", t("for how long (default: the pauseMinutes setting)"), positiveNumber)
    .option("--session <id>", t("this session only"))
    .action(({ minutes, session }: { minutes?: number; session?: string }) => {
      const until = pause(commandHome(), minutes, session);
      print(sentences(t("Paused until {time}.", { time: momentText(until) }), pauseEffect()));
    });

  program
    .command("resume")
    .description(t("end a pause"))
    .option("--session <id>", t("this session's own pause only"))
    .action(({ session }: { session?: string }) => {
      resume(commandHome(), session);
      print(t("Resumed."));
    });
}
