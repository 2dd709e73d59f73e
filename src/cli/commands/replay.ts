import { Option, type Command } from "commander";
import { recordingsIn } from "../../agents/history/recording";
import { counted } from "../../text/counted";
import { causeOf, replayAll, type Replay } from "../../features/audit/replay";
import { describeStop } from "../../brake/rules";
import { printable } from "../../text/excerpt";
import { POLICY_SETTINGS } from "../../brake/policy";
import type { Config } from "../../store/settings/config";
import { EXIT } from "../exit";
import { commandHome, print, warn } from "../output";
import { t } from "../../text/l10n";
import { labelled, withCommas } from "../../text/punctuation";

/** A file that is no trace at all would otherwise fill the screen. */
const MAX_NAMED_LINES = 20;

function replayFile(file: string, config: Config): Replay {
  let skipped = 0;
  const recordings = recordingsIn(file, ({ line, message, torn, read }) => {
    if (!torn) process.exitCode = EXIT.failed;
    if (read) warn(`${file}:${line}: ${message}`);
    else if (++skipped <= MAX_NAMED_LINES) warn(t("{file}:{line}: {message}; skipped", { file, line, message }));
  });
  const result = replayAll(recordings, config);
  if (skipped > MAX_NAMED_LINES)
    warn(t("{file}: {count} more lines skipped", { file, count: skipped - MAX_NAMED_LINES }));
  if (result.calls + result.hints.length + result.stops.length === 0)
    warn(t("{file}: no tool call was found in it", { file }));
  return result;
}

function asJson(file: string, { calls, hints, stops }: Replay): string {
  return JSON.stringify({
    file,
    calls,
    hints: hints.map(({ step, level, session }) => ({ step, level, session })),
    stops: stops.map(({ step, reason, session }) => ({ step, reason, session })),
  });
}

function asText(file: string, { calls, hints, stops }: Replay): string {
  const decisions = [
    ...hints.map((hint) => ({ ...hint, text: t("hint: {text}", { text: hint.text }) })),
    ...stops.map((stop) => ({
      ...stop,
      text: t("STOP ({reason}): {why}.", { reason: stop.reason, why: describeStop(stop) }),
    })),
  ];
  return [
    labelled(
      printable(file),
      withCommas([counted(calls, "call"), counted(hints.length, "hint"), counted(stops.length, "stop")]),
    ),
    ...decisions
      .sort((a, b) => (a.session ?? "").localeCompare(b.session ?? "") || a.step - b.step)
      .map(({ session, step, text }) => `  ${session ? `${session} ` : ""}${t("step {step}", { step })}  ${text}`),
  ].join("\n");
}

export function register(program: Command): void {
  program
    .command("replay")
    .description(t("show where recorded sessions would get hints and stops; writes nothing"))
    .argument("<file...>", t("traces, or the agents' own transcripts and databases"))
    .option("--json", t("one JSON object a file"))
    .addOption(
      new Option("--preset <preset>", t("in place of the one in config.json")).choices(POLICY_SETTINGS.preset.enum),
    )
    .action((files: string[], { json, preset }: { json?: boolean; preset?: Config["preset"] }) => {
      const { config } = commandHome();
      for (const file of files) {
        try {
          print((json ? asJson : asText)(file, replayFile(file, { ...config, preset: preset ?? config.preset })));
        } catch (error) {
          warn(`${file}: ${causeOf(error)}`);
          process.exitCode = EXIT.failed;
        }
      }
    });
}
