import type { Command } from "commander";
import { requireUser } from "../../features/stops/caller";
import { projectOf, setTrust } from "../../store/settings/project";
import { UserError } from "../../system/user-error";
import { commandHome, show } from "../output";

export function registerTrust(program: Command): void {
  program
    .command("trust")
    .description("accept a project's own settings and rules, as they are now")
    .argument("[folder]", "the project, or a folder in it", ".")
    .option("--revoke", "take that back")
    .action(async (folder: string, { revoke }: { revoke?: boolean }) => {
      const home = commandHome();
      requireUser(home, "trust");
      const project = projectOf(home, folder);
      if (!project) throw new UserError(`there is no .agent-brake/config.json or blacklist.yaml in or above ${folder}`);
      if (revoke) setTrust(home, project.folder, undefined);
      const effects = revoke ? [] : (await import("../../features/lint/trust")).trust(home, project);
      const result = revoke ? "no longer apply." : "now apply there. After any change to them, accept them again.";
      const lines = [`The settings and rules of ${project.folder} ${result}`, ...effects.map((line) => `  ${line}`)];
      show({}, undefined, () => lines.join("\n"));
    });
}
