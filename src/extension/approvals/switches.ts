import * as vscode from "vscode";
import { approvals } from "../../agents";
import { SWITCH_NAMES } from "../../agents/learning/approvals";
import type { Brake } from "../editor/brake";

const LABELS = {
  memory: "Approve memory writes",
  skills: "Approve skill writes",
  scan: "Hermes' own scan of skill writes",
};

export async function chooseSwitches({ home }: Brake): Promise<void> {
  const now = approvals().switches(home);
  const items = SWITCH_NAMES.map((name) => ({
    name,
    label: LABELS[name],
    description: approvals().settingOf(name),
    picked: now[name],
  }));
  const options = {
    title: "Hermes' Approval Settings",
    placeHolder: "Approving writes is most useful in the first week or two",
    canPickMany: true,
  } as const;
  const picked = await vscode.window.showQuickPick(items, options);
  if (picked)
    approvals().setSwitches(home, Object.fromEntries(items.map((item) => [item.name, picked.includes(item)])));
}
