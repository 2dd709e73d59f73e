import * as vscode from "vscode";
import { audit } from "../../features/audit/audit";
import { auditSummary, auditText } from "../../features/audit/audit-text";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";

export async function auditHistory(brake: Brake): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title: "Looking for loops", cancellable: true };
  const result = await vscode.window.withProgress(options, (progress, token) => {
    const cancel = new AbortController();
    token.onCancellationRequested(() => cancel.abort());
    let shown = 0;
    return audit(brake.home, {
      signal: cancel.signal,
      onProgress({ done, files, share }) {
        progress.report({ message: `file ${done + 1} of ${files}`, increment: (share - shown) * 100 });
        shown = share;
      },
    });
  });
  brake.report(auditText(result));
  // The Output view scrolls to the end of a long report.
  notify("info", auditSummary(result, { costFirst: true }));
}
