import { join } from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { subjectOf } from "../../agents/learning/files";
import { diffSideOf } from "../../features/approvals/diff-side";
import type { CheckAllResult } from "../../features/lint/protocol";
import { ensureBlacklist } from "../../store/settings/blacklist-file";
import { counted } from "../../text/counted";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

const MOST_NAMED = 5;

function namesText(all: string[]): string {
  const names = all.slice(0, MOST_NAMED).join(", ");
  return all.length > MOST_NAMED ? t("{names} and {count} more", { names, count: all.length - MOST_NAMED }) : names;
}

function summary({ files, findings, suppressed, dangerous, caution }: CheckAllResult): string {
  const counts = { files: counted(files, "file"), findings: counted(findings, "finding") };
  return sentences(
    findings > 0
      ? t("Agent Brake checked {files}: {findings}.", counts)
      : t("Agent Brake checked {files}: no findings.", counts),
    suppressed > 0 &&
      t("Comments suppress {findings}, which a verdict still counts.", { findings: counted(suppressed, "finding") }),
    dangerous.length > 0 && t("Dangerous: {names}.", { names: namesText(dangerous) }),
    caution.length > 0 && t("Caution: {names}.", { names: namesText(caution) }),
  );
}

export async function editBlacklist({ home }: Brake): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(ensureBlacklist(home)));
}

/** Squiggles on skills, memories and instructions. The server starts when the first such file is opened. */
export class Diagnostics implements vscode.Disposable {
  private client: Promise<LanguageClient> | undefined;
  /** Decided once for each document, so that the server hears of all its changes or of none. */
  private readonly decided = new WeakMap<vscode.TextDocument, boolean>();
  private readonly listener = vscode.workspace.onDidOpenTextDocument((document) => this.opened(document));

  constructor(private readonly brake: Brake) {
    for (const document of vscode.workspace.textDocuments) this.opened(document);
  }

  async checkAll(): Promise<void> {
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: t("Checking skills and memories"),
      cancellable: true,
    };
    const result = await vscode.window.withProgress(options, async (progress, token) => {
      const [client, { requestCheckAll }] = await Promise.all([this.started(), import("./client")]);
      const finished = await requestCheckAll(client, progress, token).catch((error: unknown) => {
        if (!token.isCancellationRequested) throw error;
      });
      return token.isCancellationRequested ? undefined : finished;
    });
    if (!result) return;
    if (result.findings > 0) await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
    notify(result.dangerous.length > 0 ? "warning" : "info", summary(result));
  }

  dispose(): void {
    this.listener.dispose();
    void this.client?.then((client) => client.dispose()).catch(() => undefined);
  }

  private isChecked(document: vscode.TextDocument): boolean {
    if (diffSideOf(document.uri)?.side === "proposed") return true;
    const { scheme, fsPath } = document.uri;
    const checked =
      this.decided.get(document) ?? (scheme === "file" && subjectOf(fsPath, this.brake.home) !== undefined);
    this.decided.set(document, checked);
    return checked;
  }

  private opened(document: vscode.TextDocument): void {
    if (!this.client && this.isChecked(document)) void attempt(() => this.started());
  }

  private started(): Promise<LanguageClient> {
    const { dist, output } = this.brake;
    return (this.client ??= import("./client").then(({ startClient }) =>
      startClient(join(dist, "server.js"), output, (document) => this.isChecked(document)),
    ));
  }
}
