import type { Command } from "commander";
import { doctor, formatCheckups, hasProblems } from "../../features/setup/doctor";
import { openHome } from "../../store/settings/home";
import { EXIT } from "../exit";
import { print } from "../output";

export function registerDoctor(program: Command): void {
  program
    .command("doctor")
    .description("prove each connection, and name what keeps the brake from working")
    .action(async () => {
      const checkups = await doctor(openHome(), process.cwd());
      if (hasProblems(checkups)) process.exitCode = EXIT.failed;
      print(formatCheckups(checkups));
    });
}
