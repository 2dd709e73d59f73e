import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { isInAnyEditor } from "../../store/installation/editors";
import { SessionLog, storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { modifiedAt, readText } from "../../system/files";
import { valueAt } from "../../system/json";
import type { Diagnosis } from "../connector";
import { copilotFolder, editorFolders } from "./folder";
import { t } from "../../text/l10n";

/** A problem for each file in which a setting has the value that switches our hooks off. */
function switchedOff(files: string[], path: string[], off: boolean, where: string): Diagnosis[] {
  return files
    .filter((file) => valueAt(parse(readText(file) ?? ""), ...path) === off)
    .map((file) => ({
      severity: "problem",
      message: t('"{value}" in {file} keeps our hooks from running in {where}.', { value: path[0] ?? "", file, where }),
      remedy: t("Remove it."),
    }));
}

function cliSettings(home: Home, cwd: string): Diagnosis[] {
  const files = [
    ...["settings.json", "config.json"].map((name) => join(copilotFolder(home), name)),
    ...["settings.json", "settings.local.json"].map((name) => join(cwd, ".github", "copilot", name)),
  ];
  return switchedOff(files, ["disableAllHooks"], true, "Copilot CLI");
}

function editorSettings(home: Home, cwd: string): Diagnosis[] {
  const files = [...editorFolders(home), join(cwd, ".vscode")].map((folder) => join(folder, "settings.json"));
  return [["chat.useHooks"], ["chat.hookFilesLocations", "~/.copilot/hooks"]].flatMap((path) =>
    switchedOff(files, path, false, t("VS Code's chat")),
  );
}

function withoutExtension(home: Home): Diagnosis[] {
  if (isInAnyEditor(home) || !editorFolders(home).some((folder) => existsSync(folder))) return [];
  const message = t(
    "VS Code's chat gives hooks no exit codes, so without our extension a command counts only if its output shows an error.",
  );
  return [{ severity: "note", message, remedy: t("Install the Agent Brake extension.") }];
}

/** A policy and an untrusted workspace leave no setting to read, but the terminal watcher then has to count. */
function seenWithoutHooks(home: Home, hookFiles: string[]): Diagnosis[] {
  const connectedAt = Math.max(...hookFiles.map((file) => modifiedAt(file) ?? 0));
  const latest = storedSessions(home).find(({ key }) => key.startsWith("copilot."));
  const session = latest && new SessionLog(home, latest.key).session;
  if (session?.origin?.canHold !== false || session.heardAt < connectedAt) return [];
  const message = t(
    "Copilot's latest commands in VS Code ran without our hooks, so it could be neither hinted nor held.",
  );
  const remedy = t("Update VS Code, trust the workspace, and check that no policy switches chat.useHooks off.");
  return [{ severity: "note", message, remedy }];
}

export function diagnoseCopilot(home: Home, cwd: string, hookFiles: string[]): Diagnosis[] {
  return [
    ...cliSettings(home, cwd),
    ...editorSettings(home, cwd),
    ...withoutExtension(home),
    ...seenWithoutHooks(home, hookFiles),
  ];
}
