import type { Command } from "commander";
import * as decisions from "../../features/lint/trust";
import { requireUser } from "../../features/stops/caller";
import { projectOf } from "../../store/settings/project";
import { UserError } from "../../system/user-error";
import { commandHome, show } from "../output";

export function register(program: Command): void {
  program
    .command("trust")
    .description("accept a project's own settings and rules, as they are now")
    .argument("[folder]", "the project, or a folder in it", ".")
    .option("--revoke", "take that back")
    .option("--refuse", "turn the changed files down, and keep what you accepted before")
    .action((folder: string, { revoke, refuse }: { revoke?: boolean; refuse?: boolean }) => {
      const home = commandHome();
      requireUser(home, "trust");
      const project = projectOf(home, folder);
      if (!project) throw new UserError(`there is no .agent-brake/config.json or blacklist.yaml in or above ${folder}`);
      if (refuse && !revoke) {
        decisions.refuse(home, project);
        show(
          {},
          undefined,
          () => `The files of ${project.folder} are turned down. What you accepted before still holds.`,
        );
        return;
      }
      if (revoke) decisions.revoke(home, project);
      const effects = revoke ? [] : decisions.trust(home, project);
      const result = revoke ? "no longer apply." : "now apply there. They hold until you accept newer ones.";
      const lines = [`The settings and rules of ${project.folder} ${result}`, ...effects.map((line) => `  ${line}`)];
      show({}, undefined, () => lines.join("\n"));
    });
}
