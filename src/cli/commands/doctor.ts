import type { Command } from "commander";
import { doctor, formatCheckups, hasProblems } from "../../features/setup/doctor";
import { openHome } from "../../store/settings/home";
import { EXIT } from "../exit";
import { print } from "../output";
import { tryOnStop } from "../../features/setup/try-on-stop";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("doctor")
    .description(t("test each connection, and say what keeps the brake from working"))
    .option("--try-on-stop", t("also run your onStop program, with a test message"))
    .action(async (options: { tryOnStop?: boolean }) => {
      const home = openHome();
      const checkups = await doctor(home, process.cwd());
      if (options.tryOnStop) checkups.push(await tryOnStop(home));
      if (hasProblems(checkups)) process.exitCode = EXIT.failed;
      print(formatCheckups(checkups));
    });
}
