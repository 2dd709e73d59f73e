import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { geminiFolder } from "./folder";
import { jsonHookConnector, namedHandler } from "../kit/hook-connector";
import { diagnoseGemini } from "./diagnose";
import { geminiAdapter } from "./hook";
import { t } from "../../text/l10n";

export function settingsFile(home: Home): string {
  return join(geminiFolder(home), "settings.json");
}

export const connector = jsonHookConnector({
  agent: "gemini",
  file: settingsFile,
  adapter: geminiAdapter,
  handler: namedHandler,
  posixShell: () => "bash",
  notices: () => [
    t(
      "Gemini CLI runs hooks only in folders that you have told it to trust, and reads them when it starts: restart the sessions that are running.",
    ),
  ],
  diagnose: diagnoseGemini,
});
