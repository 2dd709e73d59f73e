import { setImmediate as nextTurn } from "node:timers/promises";
import type * as vscode from "vscode";

// All that VS Code loads at activation. Other extensions start at the same moment, so ours lets them go first, and
// again between reading its large bundle and starting. VS Code keeps our commands waiting until then.

let main: typeof import("./main") | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  await nextTurn();
  main = await (await import("./bundle")).loadMain();
  await nextTurn();
  await main.activate(context);
}

export async function deactivate(): Promise<void> {
  await main?.deactivate();
}
