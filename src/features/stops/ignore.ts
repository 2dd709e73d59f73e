import { setJson } from "../../agents/kit/json-edit";
import { readUserFile, writeUserFile } from "../../agents/kit/user-files";
import { coversAction, patternFor } from "../../brake/classify/ignore";
import { isAboutTurns, isGateReason, isLoopReason } from "../../brake/rules/rule";
import { parseConfig } from "../../store/settings/config";
import { openHome, type Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { answerable, notAnswerable } from "./answerable";
import { closeStop } from "./control";
import { Overview } from "../status/overview";
import { inProject, PROJECT_FILES, isUsersOwn, projectOf } from "../../store/settings/project";
import { setTrust } from "../../store/settings/acceptance";
import { join } from "node:path";
import type { StopStatus } from "../status/status";
import { readEntries } from "../../store/sessions/log-reader";
import { logFile } from "../../store/sessions/session-log";
import { t } from "../../text/l10n";
import { requireEditable } from "../../store/settings/editable";
import { quote } from "../../text/quote";

/** The settings file with the pattern in it, and its comments and layout as they were. */
function withPattern(file: string, pattern: string): string {
  const text = readUserFile(file) ?? "";
  const { config, problems } = parseConfig(text);
  const mistake = problems.find(({ setting }) => setting === "ignore");
  requireEditable(file, text, mistake);
  if (config.ignore.includes(pattern)) return text;
  return config.ignore.length > 0 ? setJson(text, ["ignore", -1], pattern) : setJson(text, ["ignore"], [pattern]);
}

/** Saves the pattern in the project's own settings. That is the user's doing, so they need not accept it as well. */
function ignoreInProject(home: Home, cwd: string | undefined, pattern: string): string {
  const project = cwd === undefined ? undefined : projectOf(home, cwd);
  const folder = project?.folder ?? cwd;
  if (folder === undefined || isUsersOwn(home, folder)) throw new UserError(t("that stop did not happen in a project"));
  if (project?.trusted === false)
    throw new UserError(t("{folder} has settings that you have not accepted; run brake trust there first", { folder }));
  const file = join(folder, PROJECT_FILES.config);
  const text = withPattern(file, pattern);
  writeUserFile(file, text);
  setTrust(home, folder, { config: text.replaceAll("\r\n", "\n"), blacklist: project?.texts.blacklist });
  return file;
}

/** Why a pattern would not keep this stop from coming again, if it would not. */
export function patternProblem(home: Home, { action, name, session }: StopStatus, pattern: string): string | undefined {
  // Only the call's own entry tells a command from another tool, whose name alone is a pattern too.
  let tool: string | undefined;
  if (session) {
    readEntries(home, logFile(home, session.key), (entry) => {
      if (entry.type === "call" && entry.step.action === action) tool = entry.step.tool;
    });
  }
  const isCommand = action.split(" ")[0] !== tool;
  if ([action, name ?? action].some((shown) => coversAction(pattern, shown, isCommand))) return undefined;
  return t("the pattern does not cover {action}; * stands for any text", { action: quote(action) });
}

/** Lets every other agent go on that is held for what its settings now ignore. */
function liftIgnored({ env }: Home, pattern: string): void {
  const home = openHome(env);
  for (const stop of new Overview(home).status().stops) {
    const applies = inProject(home, stop.session?.cwd).config.ignore.includes(pattern);
    if (applies && isLoopReason(stop.reason) && !patternProblem(home, stop, pattern))
      closeStop(home, stop.id, { how: "continue" });
  }
}

/** "Never stop for this": saves a pattern for the stop's action, and lets the agent go on. */
export function neverStopFor(
  home: Home,
  id: string,
  chosen?: string,
  projectOnly = false,
): { pattern: string; file: string } {
  const stop = answerable(home, id);
  if (!stop) throw notAnswerable(id);
  if (isGateReason(stop.reason)) throw new UserError(t("that stop is about one write, which brake continue allows"));
  if (stop.budget)
    throw new UserError(t('that stop is about the setting "budget"; brake continue grants as much again'));
  if (isAboutTurns(stop))
    throw new UserError(t("that stop is about turns, not a command; brake continue allows twice as many"));
  const pattern = chosen ?? patternFor(stop.action);
  const problem = chosen && patternProblem(home, stop, chosen);
  if (problem) throw new UserError(problem);
  // Saved first, since the agent's next call follows at once.
  const file = projectOnly ? ignoreInProject(home, stop.session?.cwd, pattern) : home.configFile;
  if (!projectOnly) writeUserFile(file, withPattern(file, pattern));
  closeStop(home, id, { how: "continue" });
  liftIgnored(home, pattern);
  return { pattern, file };
}
