import { basename } from "node:path";
import * as vscode from "vscode";
import { applyEdits, type Edit } from "../../learning/finding";
import { UserError } from "../../system/user-error";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { readOnlyText } from "../editor/read-only";
import { t } from "../../text/l10n";
import { choice } from "../editor/choices";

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
    throw new UserError(t("{file} has changed since the review, so it was left as it is", { file: basename(file) }));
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
  const original = vscode.Uri.file(rewrite.file);
  const proposed = readOnlyText(brake, original.path, applyEdits(rewrite.text, rewrite.edits));
  const file = vscode.workspace.asRelativePath(original).split(/[/\\]/).slice(-2).join("/");
  const title = t("{file} ↔ the model's rewrite", { file });
  await vscode.commands.executeCommand("vscode.diff", original, proposed, title, { preview: false });
  notify(
    "info",
    `${t("Apply this rewrite?")} ${title}`,
    choice(t("Apply Rewrite"), () => apply(rewrite)),
  );
}
