import * as vscode from "vscode";
import { approvals } from "../../agents";
import { SWITCH_NAMES } from "../../agents/learning/approvals";
import type { Brake } from "../editor/brake";
import { t } from "../../text/l10n";

export async function chooseSwitches({ home }: Brake): Promise<void> {
  const labels = {
    memory: t("Approve memory writes"),
    skills: t("Approve skill writes"),
    scan: t("Hermes' own scan of skill writes"),
  };
  const now = approvals().switches(home);
  const items = SWITCH_NAMES.map((name) => ({
    name,
    label: labels[name],
    description: approvals().settingOf(name),
    picked: now[name],
  }));
  const options = {
    title: t("Hermes' Approval Settings"),
    placeHolder: t("Approving writes is most useful in the first week or two"),
    canPickMany: true,
  } as const;
  const picked = await vscode.window.showQuickPick(items, options);
  if (picked)
    approvals().setSwitches(home, Object.fromEntries(items.map((item) => [item.name, picked.includes(item)])));
}
