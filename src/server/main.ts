import {
  CodeActionKind,
  CompletionItemKind,
  createConnection,
  TextDocumentSyncKind,
  WorkDoneProgress,
  type CancellationToken,
  type TextDocumentIdentifier,
  type WorkDoneProgressParams,
  type WorkspaceFolder,
} from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Checked } from "../features/lint/linter";
import { ALLOW, CHECK_ALL, FORBID } from "../features/lint/protocol";
import { completionsAt } from "../learning/blacklist/complete";
import { messageOf } from "../system/files";
import { useLanguage } from "../system/language";
import { t, languageOf } from "../text/l10n";
import { VERSION } from "../store/version";
import { changeBlacklist } from "./blacklist-commands";
import { checkAll } from "./check-all";
import { codeActions } from "./code-actions";
import { pathOf, textEditOf } from "./convert";
import { hover } from "./hover";
import { Workspace } from "./workspace";

const connection = createConnection();
const workspace = new Workspace(connection);
let foldersCanChange = false;

function pathsOf(folders: readonly WorkspaceFolder[] | null | undefined): string[] {
  return (folders ?? []).flatMap(({ uri }) => pathOf(uri) ?? []);
}

/** Answers a request about a file that we check, and none about any other. */
function about<T>(
  { uri }: TextDocumentIdentifier,
  answer: (document: TextDocument, checked: Checked) => T,
): T | undefined {
  const document = workspace.documents.get(uri);
  const checked = document && workspace.checked(document);
  return checked && answer(document, checked);
}

connection.onInitialize(({ workspaceFolders, capabilities, locale }) => {
  if (locale) useLanguage(languageOf(locale));
  workspace.folders = pathsOf(workspaceFolders);
  foldersCanChange = capabilities.workspace?.workspaceFolders ?? false;
  return {
    serverInfo: { name: "Agent Brake", version: VERSION },
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      hoverProvider: true,
      completionProvider: {},
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      executeCommandProvider: { commands: [ALLOW, FORBID] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

connection.onInitialized(() => {
  if (!foldersCanChange) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    workspace.folders = [
      ...workspace.folders.filter((folder) => !pathsOf(removed).includes(folder)),
      ...pathsOf(added),
    ];
  });
});

connection.onHover(({ textDocument, position }) =>
  about(textDocument, (document, checked) => hover(document, checked, position, workspace)),
);

connection.onCodeAction(({ textDocument, range }) =>
  about(textDocument, (document, checked) => codeActions(document, checked, range)),
);

connection.onCompletion(({ textDocument, position }) =>
  about(textDocument, (document, { subject, text }) =>
    (subject.kind === "blacklist"
      ? completionsAt(text, document.offsetAt(position), workspace.linter.installedSkills)
      : []
    ).map((item) => ({
      label: item.label,
      documentation: item.detail,
      kind: item.detail ? CompletionItemKind.Property : CompletionItemKind.Value,
      textEdit: textEditOf(document, item),
    })),
  ),
);

connection.onExecuteCommand((params) =>
  changeBlacklist(connection, workspace, params).catch((error: unknown) =>
    connection.window.showErrorMessage(`Agent Brake: ${messageOf(error)}`),
  ),
);

connection.onRequest(CHECK_ALL, (params: WorkDoneProgressParams | undefined, token: CancellationToken) =>
  checkAll(workspace, token, (done, total) => {
    if (params?.workDoneToken === undefined || total === 0) return;
    const progress = {
      message: t("{done} of {total} files", { done, total }),
      percentage: Math.floor((100 * done) / total),
    };
    void connection.sendProgress(WorkDoneProgress.type, params.workDoneToken, { kind: "report", ...progress });
  }),
);

connection.listen();
