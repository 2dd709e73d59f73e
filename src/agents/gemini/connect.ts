import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { launcherFile } from "../../store/installation/launcher";
import type { Connector } from "../connector";
import { geminiFolder } from "../folders";
import { HookFile, hookCommand, type Handler } from "../kit/hook-file";
import { removeIfEmpty } from "../kit/user-files";
import { diagnoseGemini, HOOK_NAME } from "./diagnose";

/** Longer than any hold, which ends by itself. */
const HOLD_MS = 86_400_000;
/** There, Gemini CLI runs a hook through PowerShell. */
const WINDOWS = process.platform === "win32";

function commandOf(home: Home, gate = false): string {
  if (!WINDOWS) return hookCommand(home, "gemini", gate);
  return `& '${launcherFile(home).replaceAll("'", "''")}' hook gemini; exit 0`;
}

function settings(home: Home): HookFile {
  const plain: Handler = { type: "command", name: HOOK_NAME, command: commandOf(home) };
  const holding = { ...plain, timeout: HOLD_MS };
  return new HookFile(home, "gemini", join(geminiFolder(home), "settings.json"), {
    // Not SessionStart: `gemini -p` puts that hook's text before the prompt, and then drops both when it resumes.
    BeforeAgent: plain,
    BeforeTool: { ...holding, command: commandOf(home, true) },
    AfterTool: holding,
    AfterAgent: plain,
    SessionEnd: plain,
  });
}

export const geminiConnector: Connector = {
  program: "gemini",
  isConnected: (home) => settings(home).isInstalled(),
  connect: (home) => ({
    notes: settings(home).install(),
    notices: [
      "Gemini CLI runs hooks only in folders that you have told it to trust, and reads them when it starts: restart the sessions that are running.",
    ],
  }),
  disconnect(home) {
    settings(home).uninstall();
    removeIfEmpty(geminiFolder(home));
    return { notes: [] };
  },
  diagnose: (home, cwd) => diagnoseGemini(home, settings(home), cwd),
  probe: (home, session) => ({
    command: settings(home).commandFor("BeforeAgent"),
    shell: WINDOWS ? "powershell.exe" : undefined,
    payload: { hook_event_name: "BeforeAgent", prompt: "", session_id: session },
  }),
};
