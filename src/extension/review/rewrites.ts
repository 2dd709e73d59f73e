import { basename } from "node:path";
import * as vscode from "vscode";
import { applyEdits, type Edit } from "../../learning/finding";
import { UserError } from "../../system/user-error";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";

const SCHEME = "agent-brake-rewrite";
const proposals = new Map<string, string>();

export interface Rewrite {
  file: string;
  /** The text that the model read. */
  text: string;
  edits: Edit[];
}

/** It is left unsaved, so that it can be undone like any edit. */
async function apply({ file, text, edits }: Rewrite): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file);
  if (document.getText() !== text)
    throw new UserError(`${basename(file)} has changed since the review, so it was left as it is`);
  const change = new vscode.WorkspaceEdit();
  for (const edit of edits)
    change.replace(
      document.uri,
      new vscode.Range(document.positionAt(edit.start), document.positionAt(edit.end)),
      edit.text,
    );
  await vscode.workspace.applyEdit(change);
  await vscode.window.showTextDocument(document);
}

export async function showRewrite(brake: Brake, rewrite: Rewrite): Promise<void> {
  if (proposals.size === 0) {
    const provider = {
      provideTextDocumentContent: ({ query }: vscode.Uri): string | undefined => proposals.get(query),
    };
    brake.context.subscriptions.push(vscode.workspace.registerTextDocumentContentProvider(SCHEME, provider));
  }
  const [original, query] = [vscode.Uri.file(rewrite.file), String(proposals.size)];
  proposals.set(query, applyEdits(rewrite.text, rewrite.edits));
  const title = `${vscode.workspace.asRelativePath(original).split(/[/\\]/).slice(-2).join("/")} ↔ the model's rewrite`;
  await vscode.commands.executeCommand("vscode.diff", original, original.with({ scheme: SCHEME, query }), title, {
    preview: false,
  });
  notify("info", `Apply this rewrite? ${title}`, { "Apply Rewrite": () => apply(rewrite) });
}
