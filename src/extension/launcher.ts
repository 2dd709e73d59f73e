import { delimiter } from "node:path";
import { installLauncher } from "../app/install";
import { settleStandingText } from "../app/uninstalled";
import { noteEditor } from "../store/editors";
import { logFault } from "../store/faults";
import { messageOf } from "../store/files";
import { binFolder } from "../store/launcher";
import type { Brake } from "./brake";

/** Puts `brake` on PATH in new terminals, installs or upgrades it, and tells the hooks that this editor has the extension. */
export function offerLauncher(brake: Brake): void {
  const { home, dist, context } = brake;
  const variables = context.environmentVariableCollection;
  const addition = delimiter + binFolder(home);
  variables.description = "Puts the brake command on PATH";
  if (variables.get("PATH")?.value !== addition) variables.append("PATH", addition);
  try {
    noteEditor(home, dist);
    installLauncher(home, dist);
    settleStandingText(home);
  } catch (error) {
    logFault(home.root, `the hooks were not installed or upgraded: ${messageOf(error)}`);
  }
  // A window that closes after an uninstall is the first to know.
  context.subscriptions.push({ dispose: () => settleStandingText(brake.home) });
}
