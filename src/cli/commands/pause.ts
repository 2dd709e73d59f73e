import type { Command } from "commander";
import { pause, resume } from "../../features/stops/control";
import { positiveNumber } from "../arguments";
import { commandHome, print } from "../output";
import { PAUSE_EFFECT } from "../../features/stops/outcome-text";

export function register(program: Command): void {
  program
    .command("pause")
    .description("clear the sessions' counts, let held agents go on, and count nothing for a while")
    .option("--minutes <n>", "for how long (default: the pauseMinutes setting)", positiveNumber)
    .option("--session <id>", "this session only")
    .action(({ minutes, session }: { minutes?: number; session?: string }) => {
      print(`Paused until ${new Date(pause(commandHome(), minutes, session)).toLocaleString()}. ${PAUSE_EFFECT}`);
    });

  program
    .command("resume")
    .description("end a pause")
    .option("--session <id>", "this session's own pause only")
    .action(({ session }: { session?: string }) => {
      resume(commandHome(), session);
      print("Resumed.");
    });
}
