import type { Connection, ExecuteCommandParams } from "vscode-languageserver/node";
import { writeUserFile } from "../agents/kit/user-files";
import { ALLOW } from "../features/lint/protocol";
import { allowing, forbidding } from "../learning/blacklist/edit";
import { parseBlacklist } from "../learning/blacklist/parse";
import { applyEdits, type Edit } from "../learning/finding";
import { ensureBlacklist, readBlacklistText } from "../store/settings/blacklist-file";
import { asObject, asString } from "../system/json";
import { UserError } from "../system/user-error";
import { textEditOf } from "./convert";
import type { Workspace } from "./workspace";
import { t } from "../text/l10n";

function editFor(text: string, { command, arguments: given = [] }: ExecuteCommandParams): Edit {
  const argument: unknown = given[0];
  if (command !== ALLOW) return forbidding(text, asString(argument) ?? "");
  const { rule, text: words, skill } = asObject(argument) ?? {};
  return allowing(text, { rule: asString(rule) ?? "", text: asString(words), skill: asString(skill) });
}

/** Adds an exception or a rule to the blacklist: in its editor if that has unsaved edits, and else on disk. */
export async function changeBlacklist(
  connection: Connection,
  workspace: Workspace,
  params: ExecuteCommandParams,
): Promise<void> {
  const { home } = workspace.linter;
  const file = ensureBlacklist(home);
  const saved = readBlacklistText(home) ?? "";
  const unsaved = workspace.unsavedBlacklist();
  const text = unsaved?.getText() ?? saved;
  if (!parseBlacklist(text).blacklist) throw new UserError(t("{file} has an error. Correct that first.", { file }));
  const edit = editFor(text, params);
  const changed = applyEdits(text, [edit]);
  if (!parseBlacklist(changed).blacklist)
    throw new UserError(t("That cannot be added to {file} as it is written. Add it by hand.", { file }));
  if (unsaved && text !== saved) {
    await connection.workspace.applyEdit({ changes: { [unsaved.uri]: [textEditOf(unsaved, edit)] } });
    return;
  }
  writeUserFile(file, changed);
  workspace.reload();
}
