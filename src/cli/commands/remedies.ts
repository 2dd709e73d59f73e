import type { Command } from "commander";
import { requireUser } from "../../features/stops/caller";
import { forgetRemedy } from "../../features/stops/remember";
import { storedRemedies, type Remedy } from "../../store/sessions/remedies";
import { momentText } from "../../text/days";
import { quote } from "../../text/quote";
import { commandHome, print, show } from "../output";
import { t } from "../../text/l10n";

function remedyLines({ id, project, error, text, failedAt }: Remedy): string {
  const failed = failedAt
    ? [`  ${t("It no longer works: the same stop followed it on {time}.", { time: momentText(failedAt) })}`]
    : [];
  return [
    t("{id}  {error} in {project}", { id, error: quote(error), project }),
    `  ${text.replaceAll("\n", "\n  ")}`,
    ...failed,
  ].join("\n");
}

export function register(program: Command): void {
  program
    .command("remedies")
    .description(t("list the answers that are remembered for their errors"))
    .option("--remove <id>", t("forget this one"))
    .option("--json", t("as JSON"))
    .action((options: { remove?: string; json?: boolean }) => {
      const home = commandHome();
      if (options.remove !== undefined) {
        requireUser(home, "remedies --remove");
        forgetRemedy(home, options.remove);
        print(t("The remedy is removed."));
        return;
      }
      const remedies = storedRemedies(home);
      const rows = remedies.map(({ id, project, error, text, at, failedAt }) => {
        return { id, project, error, text, at, failedAt: failedAt ?? null };
      });
      const none = t("No answer is remembered. To remember one, run: brake answer ID TEXT --remember");
      show(options, rows, () => remedies.map(remedyLines).join("\n") || none);
    });
}
