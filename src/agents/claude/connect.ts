import { join } from "node:path";
import { expandTilde, type Home } from "../../store/home";
import type { Connector } from "../connector";
import { hookCommand, installedHooks, throughShell, withHooks, withoutHooks, type Handler } from "../hook-config";
import { changeUserFile, readUserFile, restoreUserFile } from "../user-files";

/** Longer than any hold, which ends by itself. */
const HOLD_SECONDS = 86_400;
/** Claude Code shows this while the hook runs: for an instant as a rule, and for as long as the agent is held. */
const HELD =
  "Agent Brake (if this stays, the agent is held: answer in VS Code or `brake watch`, or press Esc and type)";

export function claudeFolder({ env, user }: Home): string {
  return env.CLAUDE_CONFIG_DIR ? expandTilde(env.CLAUDE_CONFIG_DIR, user) : join(user, ".claude");
}

function settingsFile(home: Home): string {
  return join(claudeFolder(home), "settings.json");
}

function handlers(home: Home): Record<string, Handler> {
  const plain: Handler = { type: "command", command: hookCommand(home, "claude") };
  const holding = { ...plain, timeout: HOLD_SECONDS, statusMessage: HELD };
  return {
    SessionStart: plain,
    UserPromptSubmit: plain,
    PreToolUse: { ...holding, command: hookCommand(home, "claude", true) },
    PostToolUseFailure: plain,
    PostToolBatch: holding,
    Stop: plain,
    SessionEnd: plain,
  };
}

export const claudeConnector: Connector = {
  program: "claude",
  isConnected: (home) => installedHooks(settingsFile(home), readUserFile(settingsFile(home))).length > 0,
  connect(home) {
    const file = settingsFile(home);
    const backup = changeUserFile(home, file, withHooks(file, readUserFile(file), handlers(home)));
    return { notes: [`The hooks are in ${file}.`, ...(backup ? [`Its backup is ${backup}.`] : [])] };
  },
  disconnect(home) {
    const file = settingsFile(home);
    restoreUserFile(home, file, (text, original) => withoutHooks(file, text, original));
    return { notes: [] };
  },
  diagnose: () => [],
  probe: (home, session) => ({ command: throughShell(hookCommand(home, "claude")), payload: { session_id: session } }),
};
