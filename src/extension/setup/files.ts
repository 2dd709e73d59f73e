import * as vscode from "vscode";
import { ensureConfig } from "../../features/setup/install";
import { ensureInstructions } from "../../features/instructions/instructions";
import type { Brake } from "../editor/brake";

export async function openSettings({ home }: Brake): Promise<void> {
  const document = await vscode.workspace.openTextDocument(ensureConfig(home));
  // Under BRAKE_HOME, no file name pattern tells VS Code that comments are allowed.
  await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, "jsonc"));
}

export async function editInstructions({ home }: Brake): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(ensureInstructions(home)));
}
