import { setJson } from "../../agents/kit/json-edit";
import { readUserFile, writeUserFile } from "../../agents/kit/user-files";
import type { Budget } from "../../brake/budget/limits";
import type { Unit } from "../../brake/budget/spend";
import { parseConfig } from "../../store/settings/config";
import type { Home } from "../../store/settings/home";
import { parseObject } from "../../system/jsonc";
import { UserError } from "../../system/user-error";

/** Why the settings file would not take this limit, if it would not. */
export function limitProblem(unit: Unit, limit: number): string | undefined {
  const { problems } = parseConfig(JSON.stringify({ budget: { turn: { [unit]: limit } } }));
  if (problems.length === 0) return undefined;
  return unit === "calls" || unit === "tokens" ? "Type a whole number above 0." : "Type a number above 0.";
}

/** The rest of the settings file stays as it is, with its comments. */
export function saveBudget({ configFile }: Home, budget: Budget): void {
  const text = readUserFile(configFile) ?? "";
  const { problem } = parseObject(text);
  if (problem) throw new UserError(`${configFile}:${problem.line}: ${problem.message}; nothing was changed`);
  writeUserFile(configFile, setJson(text, ["budget"], budget));
}
