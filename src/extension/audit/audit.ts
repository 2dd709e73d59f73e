import * as vscode from "vscode";
import { agentName } from "../../agents/names";
import { auditSummary, auditText, dollarsText } from "../../features/audit/audit-text";
import { Thread } from "../background/thread";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { connectAgent } from "../setup/connect";
import type { AuditProgress } from "./auditing";
import { readOnlyText } from "../editor/read-only";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice } from "../editor/choices";

/** A language of our own, for which the manifest turns word wrap on. */
const WRAPPED_TEXT = "agent-brake-report";

export async function auditHistory(brake: Brake): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title: t("Looking for loops"), cancellable: true };
  const result = await vscode.window.withProgress(options, (progress, token) => {
    let shown = 0;
    const thread = new Thread<AuditProgress>(brake.dist, brake.home.env, ({ done, files, share }) => {
      progress.report({
        message: t("file {number} of {total}", { number: done + 1, total: files }),
        increment: (share - shown) * 100,
      });
      shown = share;
    });
    // A cancel that fails has come after the audit's end, and the audit's own result tells of that.
    token.onCancellationRequested(() => thread.run("cancelAudit").catch(() => undefined));
    return thread.run("runAudit").finally(() => thread.dispose());
  });
  // The Output view would scroll past the summary, to the end of a long report.
  const document = await vscode.workspace.openTextDocument(readOnlyText(brake, t("Brake Audit"), auditText(result)));
  await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, WRAPPED_TEXT));
  const [agent] = result.setup.unconnected;
  const text = sentences(auditSummary(result, { costFirst: true }), dollarsText(result));
  const connect =
    agent !== undefined && choice(t("Connect {agent}", { agent: agentName(agent) }), () => connectAgent(brake, agent));
  notify("info", text, connect);
}
