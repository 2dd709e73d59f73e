import * as vscode from "vscode";
import { counted } from "../../text/counted";
import type { Done } from "../../features/skills/rounds";
import { nothingToTidy, factsOf, type ListedSkill } from "../../features/skills/wording";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { withoutIcons } from "../editor/text";
import type { SkillNode } from "./skills-view";

function skillItem(skill: ListedSkill): vscode.QuickPickItem & { skill: ListedSkill } {
  const [first] = skill.findings;
  const detail = first && withoutIcons(`“${first.text}” (${first.rule})`);
  return {
    skill,
    label: withoutIcons(excerpt(skill.name, 80)),
    description: withoutIcons(factsOf(skill).join(" · ")),
    detail,
  };
}

function tell(brake: Brake, verb: string, { snapshot, skills, warnings }: Done): void {
  const what = skills.length === 1 ? excerpt(skills[0]?.name ?? "", 80) : counted(skills.length, "skill");
  const text = [snapshot ? `${verb} ${what}.` : "Nothing was changed.", ...warnings].join(" ");
  notify(warnings.length > 0 ? "warning" : "info", text, snapshot ? { Undo: () => rollBack(brake, snapshot) } : {});
  void vscode.commands.executeCommand("agentBrake.refreshSkills");
}

async function rollBack(brake: Brake, id: string, force = false): Promise<void> {
  const result = await brake.longWork.run("rollback", brake.projects, { id, force });
  if (!("changed" in result)) {
    tell(brake, "Rolled back", result);
    return;
  }
  const names = result.changed.map((name) => excerpt(name, 80)).join(", ");
  notify("warning", `${names} changed since then. Roll back anyway? The newer work is kept in a snapshot.`, {
    "Roll Back": () => rollBack(brake, id, true),
  });
}

export async function moveSkill(brake: Brake, verb: "archive" | "restore", node: unknown): Promise<void> {
  const given = node as SkillNode | undefined;
  const pick = async (): Promise<ListedSkill | undefined> => {
    const all = await brake.longWork.run("listSkills", brake.projects);
    const items = all.filter(({ state }) => (state === "archived") === (verb === "restore")).map(skillItem);
    if (items.length === 0) notify("info", `There is no skill to ${verb}.`);
    return items.length === 0
      ? undefined
      : (await vscode.window.showQuickPick(items, { title: `Which skill to ${verb}?` }))?.skill;
  };
  const skill = given && "skill" in given ? given.skill : await pick();
  if (skill)
    tell(
      brake,
      verb === "archive" ? "Archived" : "Restored",
      await brake.longWork.run(verb, brake.projects, skill.folder),
    );
}

export async function tidySkills(brake: Brake): Promise<void> {
  const proposed = await brake.longWork.run("tidyProposals", brake.projects);
  if (proposed.length === 0) {
    const left = await brake.longWork.run("leftByTidy", brake.projects);
    const show = { "Show Skills": () => vscode.commands.executeCommand("agentBrake.skills.focus") };
    if (left.length > 0) notify("warning", excerpt(nothingToTidy(left, " "), 600), show);
    else notify("info", nothingToTidy(left, " "));
    return;
  }
  const items = proposed.map((skill) => ({ ...skillItem(skill), picked: true }));
  const options = {
    title: "Archive these agent-created skills?",
    placeHolder: "A snapshot is taken first",
    canPickMany: true,
  } as const;
  const folders = (await vscode.window.showQuickPick(items, options))?.map(({ skill }) => skill.folder) ?? [];
  if (folders.length > 0) tell(brake, "Archived", await brake.longWork.run("tidy", brake.projects, folders));
}

export async function pickAndRollBack(brake: Brake): Promise<void> {
  const rounds = await brake.longWork.run("rounds");
  const items = rounds.map(({ id, at, reason, slots }) => ({
    id,
    label: withoutIcons(`${reason}: ${excerpt([...new Set(slots.map(({ skill }) => skill))].join(", "), 80)}`),
    description: new Date(at).toLocaleString(),
  }));
  if (items.length === 0) notify("info", "There is nothing to roll back.");
  const picked =
    items.length === 0 ? undefined : await vscode.window.showQuickPick(items, { title: "Roll back which change?" });
  if (picked) await rollBack(brake, picked.id);
}
