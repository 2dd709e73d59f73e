import { setJson } from "../../agents/kit/json-edit";
import { readUserFile, writeUserFile } from "../../agents/kit/user-files";
import { isWindow, type Limit } from "../../brake/budget/limits";
import { parseConfig } from "../../store/settings/config";
import { requireEditable } from "../../store/settings/editable";
import type { Home } from "../../store/settings/home";
import { t } from "../../text/l10n";

export type LimitKind = Pick<Limit, "scope" | "unit">;

/** Why the settings file would not take this limit, if it would not. */
export function limitProblem({ scope, unit }: LimitKind, value: number): string | undefined {
  const { problems } = parseConfig(JSON.stringify({ budget: { [scope]: { [unit]: value } } }));
  if (problems.length === 0) return undefined;
  if (isWindow(unit)) return t("Type a percentage from 1 to 100.");
  return unit === "calls" || unit === "tokens" ? t("Type a whole number above 0.") : t("Type a number above 0.");
}

/** Sets one of the user's own limits, or removes it. The rest of the file stays as it is, with its comments. */
export function saveLimit({ configFile, problems }: Home, { scope, unit }: LimitKind, value: number | undefined): void {
  const text = readUserFile(configFile) ?? "";
  // The file does not say what holds then, and to save would drop the limits that only the last good copy has.
  const mistake = problems.find(({ setting }) => !text.trim() || setting === "budget");
  requireEditable(configFile, text, mistake);
  writeUserFile(configFile, setJson(text, ["budget", scope, unit], value));
}
