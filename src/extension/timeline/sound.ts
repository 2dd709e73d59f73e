import * as vscode from "vscode";
import { notify } from "../editor/messages";
import { t } from "../../text/l10n";

export function soundIsOn(): boolean {
  return vscode.workspace.getConfiguration("agentBrake").get("sound") === true;
}

export async function toggleSound(): Promise<void> {
  const on = !soundIsOn();
  await vscode.workspace.getConfiguration("agentBrake").update("sound", on, vscode.ConfigurationTarget.Global);
  notify("info", on ? t("A stop now makes a sound.") : t("A stop no longer makes a sound."));
}
