import type * as vscode from "vscode";
import { LanguageClient, TransportKind, WorkDoneProgress, type Middleware } from "vscode-languageclient/node";
import { PENDING_SCHEME } from "../../features/approvals/diff-side";
import { CHECK_ALL, type CheckAllResult } from "../../features/lint/protocol";

/** Starts the language server, and shows it only the documents that it checks. */
export async function startClient(
  server: string,
  outputChannel: vscode.OutputChannel,
  isChecked: (document: vscode.TextDocument) => boolean,
): Promise<LanguageClient> {
  const middleware: Middleware = {
    didOpen: (document, next) => (isChecked(document) ? next(document) : Promise.resolve()),
    didChange: (event, next) => (isChecked(event.document) ? next(event) : Promise.resolve()),
    didSave: (document, next) => (isChecked(document) ? next(document) : Promise.resolve()),
    didClose: (document, next) => (isChecked(document) ? next(document) : Promise.resolve()),
    provideHover: (document, position, token, next) => (isChecked(document) ? next(document, position, token) : null),
    provideCodeActions: (document, range, context, token, next) =>
      isChecked(document) ? next(document, range, context, token) : null,
    provideCompletionItem: (document, position, context, token, next) =>
      isChecked(document) ? next(document, position, context, token) : null,
  };
  // No language or pattern picks these files out: a skill's scripts are known by the SKILL.md beside them.
  const options = {
    documentSelector: [{ scheme: "file" }, { scheme: PENDING_SCHEME }],
    outputChannel,
    middleware,
    diagnosticCollectionName: "brake",
  };
  const client = new LanguageClient(
    "agentBrake",
    "Agent Brake",
    { module: server, transport: TransportKind.ipc },
    options,
  );
  await client.start();
  return client;
}

let requests = 0;

export async function requestCheckAll(
  client: LanguageClient,
  progress: vscode.Progress<{ message?: string; increment?: number }>,
  token: vscode.CancellationToken,
): Promise<CheckAllResult> {
  const workDoneToken = `checkAll-${++requests}`;
  let shown = 0;
  const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (report) => {
    if (report.kind !== "report") return;
    const { message, percentage = shown } = report;
    progress.report({ message, increment: percentage - shown });
    shown = percentage;
  });
  try {
    return await client.sendRequest<CheckAllResult>(CHECK_ALL, { workDoneToken }, token);
  } finally {
    listener.dispose();
  }
}
