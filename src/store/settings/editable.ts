import { parseObject, type Problem } from "../../system/jsonc";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

/** Refuses to edit a settings file that is no valid JSON, or that has a mistake which the edit would make worse. */
export function requireEditable(file: string, text: string, mistake?: Problem): void {
  const problem = parseObject(text).problem ?? mistake;
  if (!problem) return;
  const { line, message } = problem;
  throw new UserError(t("{file}:{line}: {message}; nothing was changed", { file, line, message }));
}
