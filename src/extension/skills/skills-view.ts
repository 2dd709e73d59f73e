import { basename, join, relative } from "node:path";
import * as vscode from "vscode";
import { agentName } from "../../agents/names";
import { counted } from "../../text/counted";
import type { Flag } from "../../features/skills/survey";
import { factsOf, provenanceTitles, type ListedSkill } from "../../features/skills/wording";
import { excerpt } from "../../text/excerpt";
import { messageOf } from "../../system/files";
import type { Brake } from "../editor/brake";
import { oneAtATime } from "../editor/one-at-a-time";
import { t } from "../../text/l10n";
import { foundText } from "../../text/found";

export type SkillNode = { group: string; skills: ListedSkill[] } | { skill: ListedSkill } | { flag: Flag };

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
/** A longer group opens closed, so that the others can be seen. */
const SHORT_GROUP = 25;

function opening(file: string, line = 1): vscode.Command {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return { title: t("Open"), command: "vscode.open", arguments: [vscode.Uri.file(file), { selection }] };
}

/** What needs a look comes first, and what is archived last. */
function rank({ state, verdict, findings }: ListedSkill): number {
  return [verdict === "dangerous", findings.length > 0, state !== "archived", true].indexOf(true);
}

function iconOf(skill: ListedSkill): vscode.ThemeIcon {
  const [icon, colour] =
    [["error", "problemsErrorIcon.foreground"], ["warning", "problemsWarningIcon.foreground"], ["book"], ["archive"]][
      rank(skill)
    ] ?? [];
  return new vscode.ThemeIcon(icon ?? "book", colour ? new vscode.ThemeColor(colour) : undefined);
}

function skillItem(skill: ListedSkill): vscode.TreeItem {
  const { name, folder, findings, state, agent } = skill;
  const reader = agent === "other" ? t("any agent") : agentName(agent);
  return {
    id: folder,
    label: excerpt(name, 80),
    description: [...factsOf(skill, true), reader].join(" · "),
    tooltip: [excerpt(name, 80), ...factsOf(skill), reader, folder].join("\n"),
    iconPath: iconOf(skill),
    collapsibleState: findings.length > 0 ? Collapsed : None,
    contextValue: state === "archived" ? "archivedSkill" : "skill",
    command: opening(
      join(folder, "SKILL.md"),
      findings.find(({ file }) => relative(folder, file) === "SKILL.md")?.line,
    ),
  };
}

/** Every agent's skills, by where they came from. It loads only while it is shown. */
export class SkillsView implements vscode.TreeDataProvider<SkillNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("agentBrake.skills", { treeDataProvider: this });
  private skills: ListedSkill[] | undefined;
  private readonly load = oneAtATime(async () => {
    try {
      this.skills = await this.brake.longWork.run("listSkills", this.brake.projects);
      this.view.message = "";
    } catch (error) {
      this.skills = [];
      this.view.message = t("The skills could not be read: {cause}", { cause: messageOf(error) });
    }
  });
  private stale = false;
  private readonly shown = this.view.onDidChangeVisibility(() => this.stale && void this.refresh());

  constructor(private readonly brake: Brake) {}

  async refresh(): Promise<void> {
    this.stale = !this.view.visible;
    if (this.stale) return;
    await vscode.window.withProgress({ location: { viewId: "agentBrake.skills" } }, this.load);
    this.changed.fire(undefined);
  }

  async getChildren(node?: SkillNode): Promise<SkillNode[]> {
    if (node && "group" in node) return node.skills.map((skill) => ({ skill }));
    if (node) return "skill" in node ? node.skill.findings.map((flag) => ({ flag })) : [];
    if (!this.skills) await this.load();
    const sorted = (this.skills ?? []).toSorted((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1));
    return Object.entries(provenanceTitles())
      .map(([provenance, group]) => ({ group, skills: sorted.filter((skill) => skill.provenance === provenance) }))
      .filter(({ skills }) => skills.length > 0);
  }

  getTreeItem(node: SkillNode): vscode.TreeItem {
    if ("skill" in node) return skillItem(node.skill);
    if ("flag" in node) {
      const { file, line, rule } = node.flag;
      const text = foundText(node.flag.text);
      return {
        label: text,
        description: rule,
        tooltip: `${basename(file)}:${line}\n${rule}\n${text}`,
        command: opening(file, line),
      };
    }
    const flagged = node.skills.filter(({ findings }) => findings.length > 0).length;
    const skills = counted(node.skills.length, "skill");
    const description = flagged > 0 ? t("{skills}, {count} with findings", { skills, count: flagged }) : skills;
    return {
      id: node.group,
      label: node.group,
      description,
      collapsibleState: node.skills.length > SHORT_GROUP ? Collapsed : Expanded,
    };
  }

  dispose(): void {
    vscode.Disposable.from(this.shown, this.view, this.changed).dispose();
  }
}
