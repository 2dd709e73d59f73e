import * as vscode from "vscode";

/** A button, or a row of a quick pick. Its label is translated, so nothing may go by it. */
export interface Choice extends vscode.QuickPickItem {
  run?: () => unknown;
}

export function choice(label: string, run: () => unknown): Choice {
  return { label, run };
}

/** Runs one of our commands, by its id without `agentBrake.`. */
export function runCommand(name: string, ...args: unknown[]): Thenable<unknown> {
  return vscode.commands.executeCommand(`agentBrake.${name}`, ...args);
}

export function section(label: string, rows: Choice[]): Choice[] {
  return rows.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...rows] : [];
}

/** Shows a quick pick, and runs the row that is picked. */
export async function choose(rows: Choice[] | Promise<Choice[]>, options: vscode.QuickPickOptions): Promise<void> {
  await (await vscode.window.showQuickPick(rows, options))?.run?.();
}
