import { resolve } from "node:path";
import type { Command } from "commander";
import { counted } from "../../text/counted";
import { addBlockedSkill } from "../../features/gate/block-skills";
import { applyBlacklist } from "../../features/gate/main";
import { archive, restore } from "../../features/skills/archive";
import { leftByTidy, listSkills, tidy, tidyProposals, unreadableRecords } from "../../features/skills/list";
import { rollback, snapshot, type RollbackOptions } from "../../features/skills/rollback";
import { rounds } from "../../features/skills/snapshots";
import { takeNewFlags } from "../../features/skills/survey";
import { confirmed } from "../confirm";
import { EXIT } from "../exit";
import { commandHome, show, warn } from "../output";
import { doneText, flagLines, historyText, proposalsText, skillsText } from "../skills-format";
import { t } from "../../text/l10n";
import { sentences, withCommas } from "../../text/punctuation";

interface Common {
  json?: boolean;
  project?: string[];
}

function projectsOf({ project }: Common): string[] {
  return project?.map((folder) => resolve(folder)) ?? [process.cwd()];
}

function archivedLine(name: string, folder: string): string {
  return t("Archived {name}: {folder}", { name, folder });
}

async function rollBack(id: string | undefined, options: Common & RollbackOptions): Promise<void> {
  const result = rollback(commandHome(), projectsOf(options), { ...options, id });
  if (!("changed" in result)) {
    show(options, result, () =>
      doneText((name, folder) => t("Rolled back {name}: {folder}", { name, folder }), result),
    );
    return;
  }
  const skills = withCommas(result.changed);
  const since = t("{skills} changed since then. A rollback keeps that newer work only in a snapshot.", { skills });
  if (process.stdin.isTTY && !options.json && (await confirmed(sentences(since, t("Roll back?"))))) {
    return rollBack(result.round, { ...options, force: true });
  }
  if (options.json) show(options, result, () => "");
  warn(sentences(since, t("Nothing was done. To go ahead, add --force.")));
  process.exitCode = EXIT.failed;
}

export function register(program: Command): void {
  const skills = program.command("skills").description(t("list, tidy, archive and restore the agents' skills"));
  const command = (name: string, description: string): Command =>
    skills
      .command(name)
      .description(description)
      .option("--json", t("as JSON"))
      .option("--project <folder...>", t("whose skills to include (default: the current folder)"));

  command("list", t("every skill, with its origin, state and findings")).action((options: Common) => {
    const listed = listSkills(commandHome(), projectsOf(options));
    show(options, listed, () => skillsText(listed));
  });

  command("tidy", t("show the agent-created skills that hold a bad lesson or are dangerous"))
    .option("--apply", t("archive them, after a snapshot"))
    .option("--left", t("list instead the bad skills that it may not archive, and why"))
    .option("--only <folder...>", t("of those, only the skills in these folders"))
    .action((options: Common & { apply?: boolean; left?: boolean; only?: string[] }) => {
      for (const file of unreadableRecords(commandHome()))
        warn(t("{file} is not valid JSON, so no skill beside it is known to be agent-created", { file }));
      if (options.left) {
        const left = leftByTidy(commandHome(), projectsOf(options));
        show(options, left, () => left.join("\n"));
      } else if (options.apply) {
        const done = tidy(commandHome(), projectsOf(options), options.only);
        show(options, done, () => doneText(archivedLine, done));
      } else {
        const proposed = tidyProposals(commandHome(), projectsOf(options));
        show(options, proposed, () => proposalsText(proposed, leftByTidy(commandHome(), projectsOf(options))));
      }
    });

  command("archive <name>", t("move one skill into the archive, after a snapshot")).action(
    (name: string, options: Common) => {
      const done = archive(commandHome(), projectsOf(options), name);
      show(options, done, () => doneText(archivedLine, done));
    },
  );

  command("restore <name>", t("bring an archived skill back to where it was")).action(
    (name: string, options: Common) => {
      const done = restore(commandHome(), projectsOf(options), name);
      show(options, done, () => doneText((name, folder) => t("Restored {name}: {folder}", { name, folder }), done));
    },
  );

  command("snapshot", t("keep Hermes' skills as they are now")).action((options: Common) => {
    const done = snapshot(commandHome());
    show(options, done, () =>
      done.snapshot
        ? [
            t("Kept {skills} as {snapshot}.", {
              skills: counted(done.skills.length, "skill"),
              snapshot: done.snapshot,
            }),
            ...done.warnings,
          ].join("\n")
        : t("Hermes has no skills."),
    );
  });

  command("rollback [id]", t("undo a change to the skills, by default the latest"))
    .option("--skill <name>", t("only this skill"))
    .option("--force", t("also where a skill has changed since"))
    .action(rollBack);

  command("history", t("the changes that can be rolled back")).action((options: Common) => {
    const history = rounds(commandHome()).map(({ id, at, reason, slots }) => ({
      id,
      at,
      reason,
      skills: [...new Set(slots.map(({ skill }) => skill))],
    }));
    show(options, history, () => historyText(history));
  });

  command("block [name]", t("add a skill to the blacklist, and switch all that it blocks off in the agents")).action(
    (name: string | undefined, options: Common) => {
      if (name !== undefined) addBlockedSkill(commandHome(), name);
      const problems = applyBlacklist(commandHome());
      if (problems.length > 0) process.exitCode = EXIT.failed;
      show(
        options,
        { problems },
        () => problems.join("\n") || t("The skills that the blacklist blocks are switched off in every agent."),
      );
    },
  );

  command("noticed", t("list the bad lessons and dangers that were saved since this last ran")).action(
    (options: Common) => {
      const flags = takeNewFlags(commandHome(), projectsOf(options));
      show(options, flags, () => flagLines(flags).join("\n") || t("Nothing new."));
    },
  );
}
