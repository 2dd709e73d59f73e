import { join } from "node:path";
import * as vscode from "vscode";
import { withBlock } from "../../agents/kit/marked-block";
import { changeUserFile, readUserFile } from "../../agents/kit/user-files";
import { instructionsText } from "../../features/instructions/instructions";
import { UserError } from "../../system/user-error";
import type { Brake } from "../editor/brake";
import { offerLauncher } from "./launcher";
import { t, inEnglish } from "../../text/l10n";

export async function instructCopilot(brake: Brake): Promise<void> {
  const { home, dist } = brake;
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0)
    throw new UserError(t("open a folder first, since Copilot's instructions belong to a project"));
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) return;
  if (folder.uri.scheme !== "file")
    throw new UserError(
      t("{folder} is a virtual folder, where no agent can run commands; open a clone of it", { folder: folder.name }),
    );
  const file = join(folder.uri.fsPath, ".github", "copilot-instructions.md");
  // Copilot has no import, so this is a copy. Doing it again brings the copy up to date.
  changeUserFile(
    home,
    file,
    withBlock(
      readUserFile(file),
      inEnglish(() => instructionsText(home)),
    ),
    0o644,
  );
  // The instructions tell the agent to run `brake`.
  await brake.run("installLauncher", dist);
  await offerLauncher(brake);
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}
