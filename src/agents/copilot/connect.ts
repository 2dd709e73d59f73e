import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Home } from "../../store/settings/home";
import { readText } from "../../system/files";
import { asArray, asString, parseJson, valueAt, type JsonObject } from "../../system/json";
import { needsConnecting, type Connector, type Diagnosis } from "../connector";
import { hookLines, hookShell } from "../kit/hook-line";
import { changeUserFile, removeIfEmpty, restoreUserFile } from "../kit/user-files";
import { diagnoseCopilot } from "./diagnose";
import { bothFolders } from "./folder";
import { copilotAdapter } from "./hook";
import { listed } from "../../text/counted";
import { t } from "../../text/l10n";

const LINE_KEY = process.platform === "win32" ? "powershell" : "command";

/** Each Copilot reads every file in its `hooks` folder, so ours is wholly our own. */
function hookFiles(home: Home): string[] {
  return bothFolders(home).map((folder) => join(folder, "hooks", "agent-brake.json"));
}

function hooksOf(home: Home): JsonObject {
  const hooks = hookLines(home, "copilot", copilotAdapter).map(({ event, command, seconds }) => [
    event,
    [{ type: "command", [LINE_KEY]: command, ...(seconds && { timeout: seconds }) }],
  ]);
  return { version: 1, hooks: Object.fromEntries(hooks) };
}

function changedFiles(home: Home): Diagnosis[] {
  return hookFiles(home)
    .filter((file) => !isDeepStrictEqual(parseJson(readText(file)), hooksOf(home)))
    .map((file) => needsConnecting("copilot", t("{file} is missing or has been changed.", { file })));
}

export const connector: Connector = {
  program: "copilot",
  isConnected: (home) => hookFiles(home).some((file) => readText(file) !== undefined),
  connect(home) {
    for (const file of hookFiles(home)) changeUserFile(home, file, `${JSON.stringify(hooksOf(home), null, 2)}\n`);
    return {
      notes: [t("The hooks are in {file}.", { file: listed(hookFiles(home)) })],
      notices: [t("This covers VS Code's chat, in trusted workspaces, and Copilot CLI.")],
    };
  },
  disconnect(home) {
    for (const file of hookFiles(home)) {
      restoreUserFile(home, file, (text) => (text.includes(" hook copilot") ? undefined : text));
      removeIfEmpty(dirname(file));
      removeIfEmpty(dirname(dirname(file)));
    }
    return { notes: [] };
  },
  diagnose: (home, cwd) => [...changedFiles(home), ...diagnoseCopilot(home, cwd, hookFiles(home))],
  probe(home, session) {
    const [installed] = hookFiles(home).flatMap((file) =>
      asArray(valueAt(parseJson(readText(file)), "hooks", "SessionStart")),
    );
    return {
      command: asString(valueAt(installed, LINE_KEY)) ?? "",
      shell: hookShell(home),
      payload: { hook_event_name: "SessionStart", source: "new", session_id: session },
    };
  },
};
