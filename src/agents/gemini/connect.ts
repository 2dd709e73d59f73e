import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { geminiFolder } from "./folder";
import { HOLD_SECONDS, jsonHookConnector } from "../kit/hook-connector";
import type { Handler } from "../kit/hook-file";
import { hookCommand } from "../kit/hook-line";
import { diagnoseGemini, HOOK_NAME } from "./diagnose";

export function settingsFile(home: Home): string {
  return join(geminiFolder(home), "settings.json");
}

export const connector = jsonHookConnector({
  agent: "gemini",
  file: settingsFile,
  handlers(home) {
    const plain: Handler = { type: "command", name: HOOK_NAME, command: hookCommand(home, "gemini") };
    const holding = { ...plain, timeout: HOLD_SECONDS * 1000 };
    return {
      // Not SessionStart: `gemini -p` puts that hook's text before the prompt, and then drops both when it resumes.
      BeforeAgent: plain,
      BeforeTool: { ...holding, command: hookCommand(home, "gemini", true) },
      AfterTool: holding,
      AfterAgent: plain,
      SessionEnd: plain,
    };
  },
  probe: { event: "BeforeAgent", payload: { prompt: "" } },
  posixShell: () => "bash",
  notices: [
    "Gemini CLI runs hooks only in folders that you have told it to trust, and reads them when it starts: restart the sessions that are running.",
  ],
  diagnose: diagnoseGemini,
});
