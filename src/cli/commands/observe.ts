import type { Command } from "commander";
import type { TraceEvent } from "../../agents/trace/event";
import { traceEventOf } from "../../agents/trace/read";
import { NOTHING, observe } from "../../features/live/observe";
import { logFault } from "../../store/presence/faults";
import { projectsOf } from "../../store/settings/project";
import { messageOf } from "../../system/files";
import { parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import { nonEmpty } from "../arguments";
import { commandHome, print, warn } from "../output";
import { readInput } from "../stdio";
import { t } from "../../text/l10n";

/** All lines are read before any is counted, so that a bad one leaves nothing half done. */
function readEvents(): TraceEvent[] {
  const text = readInput().trimEnd();
  if (!text) throw new UserError(t("stdin is empty; give one trace line, or --peek"));
  const whole = parseJson(text.trim());
  const lines = whole === undefined ? text.split("\n") : [text];
  return lines.flatMap((line, i) => {
    try {
      return line.trim() ? [traceEventOf(whole ?? parseJson(line.trim()), Date.now())] : [];
    } catch (error) {
      throw new UserError(`stdin:${i + 1}: ${messageOf(error)}`);
    }
  });
}

export function register(program: Command): void {
  program
    .command("observe")
    .description(t("for any other agent: take a trace line on stdin, and print the level, hint, stop and answer"))
    .requiredOption("--session <id>", t("any text that is the same for a whole session"), nonEmpty)
    .option("--peek", t("read nothing: only print the open stop, or the answer to it"))
    .action(({ session, peek }: { session: string; peek?: boolean }) => {
      const home = commandHome();
      for (const { folder } of projectsOf(home, process.cwd()).filter(({ trusted, refused }) => !trusted && !refused))
        warn(t("The current settings of {folder} are left out until you accept them with brake trust.", { folder }));
      for (const event of peek ? [undefined] : readEvents()) {
        try {
          print(JSON.stringify(observe(home, session, event)));
        } catch (error) {
          // A fault of ours must not break the agent that asks.
          logFault(home.root, `observe: ${messageOf(error)}`);
          warn(messageOf(error));
          print(JSON.stringify(NOTHING));
        }
      }
    });
}
