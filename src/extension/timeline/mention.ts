import * as vscode from "vscode";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { t } from "../../text/l10n";
import { choice, runCommand } from "../editor/choices";

const NOTE_EVERY_MS = 60_000;

/** Keeps track of when the user is at the editor, and mentions the report when they are back from the agents' night. */
export function mentionReport(brake: Brake): vscode.Disposable {
  let notedAt = 0;
  return brake.onUpdate(() => {
    const { focused, active } = vscode.window.state;
    // A state directory that cannot be used is shown in the status bar, and needs no message each minute.
    if (!focused || !active || !brake.isWatcher || Math.abs(Date.now() - notedAt) < NOTE_EVERY_MS) return;
    notedAt = Date.now();
    void attempt(async () => {
      const text = await brake.longWork.run("notePresence");
      if (text)
        notify(
          "info",
          text,
          choice(t("Show Report"), () => runCommand("showHistory")),
        );
    });
  });
}
