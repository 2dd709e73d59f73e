import * as vscode from "vscode";
import type { Brake } from "../editor/brake";

export async function openWalkthrough({ context }: Brake): Promise<void> {
  const { executeCommand } = vscode.commands;
  const id = `${context.extension.id}#start`;
  // VS Code reads extensions' walkthroughs only once asked about one, and would meanwhile open its own. No step has
  // this id, so asking changes nothing.
  await executeCommand("welcome.markStepIncomplete", id).then(undefined, () => undefined);
  await executeCommand("workbench.action.openWalkthrough", id);
}
