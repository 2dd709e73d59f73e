import { basename, delimiter, dirname, join } from "node:path";
import type * as vscode from "vscode";
import { settleStandingText } from "../../features/setup/uninstalled";
import { logFault } from "../../store/presence/faults";
import { messageOf } from "../../system/files";
import { binFolder } from "../../store/installation/launcher";
import type { Brake } from "../editor/brake";
import { t } from "../../text/l10n";

/** Our storage is User/globalStorage/ID, or User/profiles/PROFILE/globalStorage/ID. */
function profilesFolder({ globalStorageUri }: vscode.ExtensionContext): string {
  const profile = dirname(dirname(globalStorageUri.fsPath));
  return basename(dirname(profile)) === "profiles" ? dirname(profile) : join(profile, "profiles");
}

/** Puts `brake` on PATH in new terminals, installs or upgrades it, and tells the hooks that this editor has the extension. */
export async function offerLauncher(brake: Brake): Promise<void> {
  const { home, dist, context } = brake;
  const variables = context.environmentVariableCollection;
  const addition = delimiter + binFolder(home);
  variables.description = t("Puts the brake command on PATH");
  if (variables.get("PATH")?.value !== addition) variables.append("PATH", addition);
  // A window that closes after an uninstall is the first to know.
  context.subscriptions.push({ dispose: () => settleStandingText(brake.home) });
  try {
    await brake.run("installForEditor", dist, profilesFolder(context));
  } catch (error) {
    logFault(home.root, `the hooks were not installed or upgraded: ${messageOf(error)}`);
  }
}
