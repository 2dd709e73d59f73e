import { delimiter } from "node:path";
import { installedVersion, installLauncher } from "../app/install";
import { settleStandingText } from "../app/uninstalled";
import { noteEditor } from "../store/editors";
import { binFolder } from "../store/launcher";
import type { Brake } from "./brake";

/** Tells the hooks that this editor has the extension. The window that closes after an uninstall silences what they cannot. */
export function claimHooks(brake: Brake): void {
  noteEditor(brake.home, brake.dist);
  settleStandingText(brake.home);
  brake.context.subscriptions.push({ dispose: () => settleStandingText(brake.home) });
}

/** Once the launcher is installed, keeps it up to date and puts `brake` on PATH in new terminals. */
export function offerLauncher({ home, dist, context }: Brake): void {
  if (installedVersion(home) === undefined) return;
  installLauncher(home, dist);
  const variables = context.environmentVariableCollection;
  const addition = delimiter + binFolder(home);
  variables.description = "Puts the brake command on PATH";
  if (variables.get("PATH")?.value !== addition) variables.append("PATH", addition);
}
