import * as vscode from "vscode";
import { counted } from "../../text/counted";
import type { Done } from "../../features/skills/rounds";
import { nothingToTidy, factsOf, type ListedSkill } from "../../features/skills/wording";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { withoutIcons, dateAndTime } from "../editor/text";
import type { SkillNode } from "./skills-view";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice, runCommand } from "../editor/choices";
import { foundText } from "../../text/found";

function skillItem(skill: ListedSkill): vscode.QuickPickItem & { skill: ListedSkill } {
  const [first] = skill.findings;
  const detail = first && withoutIcons(`“${foundText(first.text)}” (${first.rule})`);
  return {
    skill,
    label: withoutIcons(excerpt(skill.name, 80)),
    description: withoutIcons(factsOf(skill).join(" · ")),
    detail,
  };
}

function tell(brake: Brake, done: "archive" | "restore" | "rollback", { snapshot, skills, warnings }: Done): void {
  const what = skills.length === 1 ? excerpt(skills[0]?.name ?? "", 80) : counted(skills.length, "skill");
  const texts = {
    archive: t("Archived {what}.", { what }),
    restore: t("Restored {what}.", { what }),
    rollback: t("Rolled back {what}.", { what }),
  };
  const text = sentences(snapshot ? texts[done] : t("Nothing was changed."), ...warnings);
  const undo = snapshot ? choice(t("Undo"), () => rollBack(brake, snapshot)) : undefined;
  notify(warnings.length > 0 ? "warning" : "info", text, undo);
  void runCommand("refreshSkills");
}

async function rollBack(brake: Brake, id: string, force = false): Promise<void> {
  const result = await brake.longWork.run("rollback", brake.projects, { id, force });
  if (!("changed" in result)) {
    tell(brake, "rollback", result);
    return;
  }
  const names = result.changed.map((name) => excerpt(name, 80)).join(", ");
  const text = t("{names} changed since then. Roll back anyway? The newer work is kept in a snapshot.", { names });
  notify(
    "warning",
    text,
    choice(t("Roll Back"), () => rollBack(brake, id, true)),
  );
}

export async function moveSkill(brake: Brake, verb: "archive" | "restore", node: unknown): Promise<void> {
  const given = node as SkillNode | undefined;
  const pick = async (): Promise<ListedSkill | undefined> => {
    const all = await brake.longWork.run("listSkills", brake.projects);
    const items = all.filter(({ state }) => (state === "archived") === (verb === "restore")).map(skillItem);
    const [title, none] =
      verb === "archive"
        ? [t("Which skill to archive?"), t("There is no skill to archive.")]
        : [t("Which skill to restore?"), t("There is no skill to restore.")];
    if (items.length === 0) notify("info", none);
    return items.length === 0 ? undefined : (await vscode.window.showQuickPick(items, { title }))?.skill;
  };
  const skill = given && "skill" in given ? given.skill : await pick();
  if (skill) tell(brake, verb, await brake.longWork.run(verb, brake.projects, skill.folder));
}

export async function tidySkills(brake: Brake): Promise<void> {
  const proposed = await brake.longWork.run("tidyProposals", brake.projects);
  if (proposed.length === 0) {
    const left = await brake.longWork.run("leftByTidy", brake.projects);
    const show = choice(t("Show Skills"), () => runCommand("skills.focus"));
    if (left.length > 0) notify("warning", excerpt(nothingToTidy(left, " "), 600), show);
    else notify("info", nothingToTidy(left, " "));
    return;
  }
  const items = proposed.map((skill) => ({ ...skillItem(skill), picked: true }));
  const options = {
    title: t("Archive these agent-created skills?"),
    placeHolder: t("A snapshot is taken first"),
    canPickMany: true,
  } as const;
  const folders = (await vscode.window.showQuickPick(items, options))?.map(({ skill }) => skill.folder) ?? [];
  if (folders.length > 0) tell(brake, "archive", await brake.longWork.run("tidy", brake.projects, folders));
}

export async function pickAndRollBack(brake: Brake): Promise<void> {
  const rounds = await brake.longWork.run("rounds");
  const reasons = {
    archive: t("archive"),
    restore: t("restore"),
    tidy: t("tidy"),
    snapshot: t("snapshot"),
    rollback: t("rollback"),
  };
  const items = rounds.map(({ id, at, reason, slots }) => ({
    id,
    label: withoutIcons(`${reasons[reason]}: ${excerpt([...new Set(slots.map(({ skill }) => skill))].join(", "), 80)}`),
    description: dateAndTime(at),
  }));
  if (items.length === 0) notify("info", t("There is nothing to roll back."));
  const picked =
    items.length === 0 ? undefined : await vscode.window.showQuickPick(items, { title: t("Roll back which change?") });
  if (picked) await rollBack(brake, picked.id);
}
