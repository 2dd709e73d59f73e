import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { launcherFile } from "../../store/installation/launcher";
import { geminiFolder } from "./folder";
import { HOLD_SECONDS, jsonHookConnector } from "../kit/hook-connector";
import { hookCommand, type Handler } from "../kit/hook-file";
import { diagnoseGemini, HOOK_NAME } from "./diagnose";

/** There, Gemini CLI runs a hook through PowerShell. */
const WINDOWS = process.platform === "win32";

function commandOf(home: Home, gate = false): string {
  if (!WINDOWS) return hookCommand(home, "gemini", gate);
  return `& '${launcherFile(home).replaceAll("'", "''")}' hook gemini; exit 0`;
}

export function settingsFile(home: Home): string {
  return join(geminiFolder(home), "settings.json");
}

export const connector = jsonHookConnector({
  agent: "gemini",
  file: settingsFile,
  handlers(home) {
    const plain: Handler = { type: "command", name: HOOK_NAME, command: commandOf(home) };
    const holding = { ...plain, timeout: HOLD_SECONDS * 1000 };
    return {
      // Not SessionStart: `gemini -p` puts that hook's text before the prompt, and then drops both when it resumes.
      BeforeAgent: plain,
      BeforeTool: { ...holding, command: commandOf(home, true) },
      AfterTool: holding,
      AfterAgent: plain,
      SessionEnd: plain,
    };
  },
  probe: { event: "BeforeAgent", payload: { prompt: "" }, shell: WINDOWS ? "powershell.exe" : undefined },
  notices: [
    "Gemini CLI runs hooks only in folders that you have told it to trust, and reads them when it starts: restart the sessions that are running.",
  ],
  diagnose: diagnoseGemini,
});
