import { basename, dirname, relative } from "node:path";
import * as vscode from "vscode";
import type { Change } from "../../features/approvals/changes";
import { diffSideOf, PENDING_SCHEME, type DiffSide } from "../../features/approvals/diff-side";
import type { Review } from "../../features/approvals/review";
import { unsavedOf } from "./proposal-files";
import { t } from "../../text/l10n";

function uriOf(side: DiffSide, name: string): vscode.Uri {
  return vscode.Uri.from({
    scheme: PENDING_SCHEME,
    path: `/${side.id}/${side.side}/${name}`,
    query: JSON.stringify(side),
  });
}

function sideShownIn({ input }: vscode.Tab): DiffSide | undefined {
  if (input instanceof vscode.TabInputTextDiff) return diffSideOf(input.modified);
  return input instanceof vscode.TabInputText ? diffSideOf(input.uri) : undefined;
}

/** The tabs that show a staged write, with what each shows. */
export function writeTabs(): (DiffSide & { tab: vscode.Tab })[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => {
      const side = sideShownIn(tab);
      return side ? [{ ...side, tab }] : [];
    });
}

/** A memory's name, or a file's path from its skill's name on. */
function nameOf({ file, folder }: Change): string {
  return folder === undefined ? basename(file) : relative(dirname(folder), file).replaceAll("\\", "/");
}

function titleOf({ id, changes }: Review, change: Change): string {
  if (change.action === "delete") {
    const facts = { skill: basename(change.folder ?? ""), id };
    return changes.length > 1
      ? t("Delete the skill {skill}, with all its files ({id})", facts)
      : t("Delete the skill {skill} ({id})", facts);
  }
  const place = { id, number: changes.indexOf(change) + 1, total: changes.length };
  const facts = { file: nameOf(change), id: changes.length > 1 ? t("{id}, {number} of {total}", place) : id };
  if (change.removes) return t("Remove {file} ({id})", facts);
  return change.before === undefined ? t("Create {file} ({id})", facts) : t("Change {file} ({id})", facts);
}

/** Opens a diff for each file of the write, and leaves the first in front. */
export async function showWrite(review: Review): Promise<void> {
  const { id, changes, record } = review;
  if (changes.length === 0) {
    await vscode.window.showTextDocument(
      uriOf({ id, side: "text", file: record }, `${t("Pending write {id}", { id })}.txt`),
    );
    return;
  }
  const shown = changes[0]?.action === "delete" ? changes.slice(0, 1) : changes;
  for (const change of shown) {
    const about = { file: change.file, is: change.is };
    const sides = (["now", "proposed"] as const).map((side) => uriOf({ id, side, ...about }, nameOf(change)));
    const options = { preview: shown.length === 1, background: change !== shown[0] };
    await vscode.commands.executeCommand("vscode.diff", ...sides, titleOf(review, change), options);
  }
}

/** Throws if an edit cannot be saved, since a decision would then be about another text than the user sees. */
export async function saveEdits(id: string): Promise<void> {
  for (const document of unsavedOf(id)) {
    if (!(await document.save()) && document.isDirty)
      throw new Error(t("your edit could not be saved, so nothing was done"));
  }
}
