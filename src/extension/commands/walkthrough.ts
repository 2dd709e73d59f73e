import * as vscode from "vscode";
import type { Brake } from "../brake";

export async function openWalkthrough({ context }: Brake): Promise<void> {
  const open = (): Thenable<unknown> =>
    vscode.commands.executeCommand("workbench.action.openWalkthrough", `${context.extension.id}#start`);
  // VS Code reads extensions' walkthroughs only once it has been asked for one, and meanwhile shows its own.
  await open();
  await open();
}
