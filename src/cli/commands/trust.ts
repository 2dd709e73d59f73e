import type { Command } from "commander";
import * as decisions from "../../features/lint/trust";
import { requireUser } from "../../features/stops/caller";
import { projectOf } from "../../store/settings/project";
import { UserError } from "../../system/user-error";
import { commandHome, show } from "../output";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("trust")
    .description(t("accept a project's own settings and rules, as they are now"))
    .argument("[folder]", t("the project, or a folder in it"), ".")
    .option("--revoke", t("take that back"))
    .option("--refuse", t("turn the changed files down, and keep what you accepted before"))
    .action((folder: string, { revoke, refuse }: { revoke?: boolean; refuse?: boolean }) => {
      const home = commandHome();
      requireUser(home, "trust");
      const project = projectOf(home, folder);
      if (!project)
        throw new UserError(
          t("there is no .agent-brake/config.json or blacklist.yaml in or above {folder}", { folder }),
        );
      if (refuse && !revoke) {
        decisions.refuse(home, project);
        show({}, undefined, () =>
          t("The files of {folder} are turned down. What you accepted before still holds.", { folder: project.folder }),
        );
        return;
      }
      if (revoke) decisions.revoke(home, project);
      const effects = revoke ? [] : decisions.trust(home, project);
      const result = revoke
        ? t("The settings and rules of {folder} no longer apply.", { folder: project.folder })
        : t("The settings and rules of {folder} now apply there. They hold until you accept newer ones.", {
            folder: project.folder,
          });
      const lines = [result, ...effects.map((line) => `  ${line}`)];
      show({}, undefined, () => lines.join("\n"));
    });
}
