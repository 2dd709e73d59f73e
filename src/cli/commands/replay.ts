import { Option, type Command } from "commander";
import { fileLines } from "../../agents/trace/file-lines";
import { traceEvents } from "../../agents/trace/read";
import { replay, type Replay } from "../../app/replay";
import { describeStop } from "../../app/stop-text";
import { POLICY_SETTINGS } from "../../brake/policy";
import type { Config } from "../../store/config";
import { errorCode, messageOf } from "../../store/files";
import { EXIT } from "../exit";
import { commandHome, print, warn } from "../output";

/** A file that is no trace at all would otherwise fill the screen. */
const MAX_NAMED_LINES = 20;
const CAUSES = new Map([
  ["ENOENT", "no such file"],
  ["EISDIR", "it is a folder; name the files in it"],
  ["EACCES", "permission denied"],
]);

function replayFile(file: string, config: Config): Replay {
  let skipped = 0;
  const events = traceEvents(fileLines(file), ({ line, message, torn }) => {
    if (!torn) process.exitCode = EXIT.failed;
    if (++skipped <= MAX_NAMED_LINES) warn(`${file}:${line}: ${message}; skipped`);
  });
  const result = replay(events, config);
  if (skipped > MAX_NAMED_LINES) warn(`${file}: ${skipped - MAX_NAMED_LINES} more lines skipped`);
  return result;
}

function asJson(file: string, { hints, stops }: Replay): string {
  return JSON.stringify({
    file,
    hints: hints.map(({ step, level }) => ({ step, level })),
    stops: stops.map(({ step, reason }) => ({ step, reason })),
  });
}

function asText(file: string, { calls, hints, stops }: Replay): string {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const decisions = [
    ...hints.map(({ step, text }) => ({ step, text: `hint: ${text}` })),
    ...stops.map((stop) => ({ step: stop.step, text: `STOP (${stop.reason}): ${describeStop(stop)}.` })),
  ];
  return [
    `${file}: ${counted(calls, "call")}, ${counted(hints.length, "hint")}, ${counted(stops.length, "stop")}`,
    ...decisions.sort((a, b) => a.step - b.step).map(({ step, text }) => `  step ${step}  ${text}`),
  ].join("\n");
}

export function registerReplay(program: Command): void {
  program
    .command("replay")
    .description("show where recorded sessions would get hints and stops; writes nothing")
    .argument("<file...>", "traces in JSON Lines")
    .option("--json", "one JSON object a file")
    .addOption(
      new Option("--preset <preset>", "in place of the one in config.json").choices(POLICY_SETTINGS.preset.enum),
    )
    .action((files: string[], { json, preset }: { json?: boolean; preset?: Config["preset"] }) => {
      const { config } = commandHome();
      for (const file of files) {
        try {
          print((json ? asJson : asText)(file, replayFile(file, { ...config, preset: preset ?? config.preset })));
        } catch (error) {
          warn(`${file}: ${CAUSES.get(errorCode(error) ?? "") ?? messageOf(error)}`);
          process.exitCode = EXIT.failed;
        }
      }
    });
}
