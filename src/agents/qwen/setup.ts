import { join } from "node:path";
import { readText } from "../../system/files";
import type { Diagnosis } from "../connector";
import { jsonHookConnector, namedHandler } from "../kit/hook-connector";
import { readJsonObject } from "../kit/json-edit";
import { qwenFolder } from "./folder";
import { qwenAdapter } from "./hook";
import { t } from "../../text/l10n";

export { transcripts } from "./transcript";

function switchedOff(file: string): Diagnosis[] {
  if (readJsonObject(file, readText(file)).disableAllHooks !== true) return [];
  return [
    {
      severity: "problem",
      message: t('"disableAllHooks" is set in {file}, so no hook runs.', { file }),
      remedy: t("Remove it."),
    },
  ];
}

export const connector = jsonHookConnector({
  agent: "qwen",
  file: (home) => join(qwenFolder(home), "settings.json"),
  adapter: qwenAdapter,
  // Every release reads a timeout as large as ours as milliseconds.
  handler: namedHandler,
  posixShell: () => "bash",
  notices: () => [t("Qwen Code reads its hooks when it starts: restart the sessions that are running.")],
  diagnose: (_home, { file }, cwd) => [...new Set([file, join(cwd, ".qwen", "settings.json")])].flatMap(switchedOff),
});
