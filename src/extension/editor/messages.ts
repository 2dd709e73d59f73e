import * as vscode from "vscode";
import { messageOf } from "../../system/files";
import { withoutLinks } from "./text";
import type { Choice } from "./choices";

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

type Severity = keyof typeof SHOW;

/** Runs what the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify("error", `Agent Brake: ${messageOf(error)}`);
  }
}

/** A button, or the outcome of a condition that leaves it out. */
export type Button = Choice | false | undefined;

async function ask(severity: Severity, text: string, options: vscode.MessageOptions, buttons: Button[]): Promise<void> {
  const items = buttons.flatMap((button) => (button ? { title: button.label, run: button.run } : []));
  await (await SHOW[severity](withoutLinks(text), options, ...items))?.run?.();
}

/** Every notification of ours goes through here, so that none renders a link. A pressed button runs its action. */
export function notify(severity: Severity, text: string, ...buttons: Button[]): void {
  void attempt(() => ask(severity, text, {}, buttons));
}

/** A dialog, which has room for a long `detail`. Settles when the pressed button's action is done. */
export function askInDialog(severity: Severity, text: string, detail: string, ...buttons: Button[]): Promise<void> {
  return ask(severity, text, { modal: true, detail }, buttons);
}
