import * as vscode from "vscode";
import { messageOf } from "../../system/files";
import { withoutLinks } from "./text";

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Runs what the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify("error", `Agent Brake: ${messageOf(error)}`);
  }
}

/** Every notification of ours goes through here, so that none renders a link. A pressed button runs its action. */
export function notify(severity: keyof typeof SHOW, text: string, buttons: Record<string, () => unknown> = {}): void {
  void SHOW[severity](withoutLinks(text), ...Object.keys(buttons)).then((pressed) =>
    attempt(() => pressed && buttons[pressed]?.()),
  );
}
