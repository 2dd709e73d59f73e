import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asArray, valueAt } from "../../system/json";
import type { Connector } from "../connector";
import { codexFolder } from "../folders";
import { HookFile, hookCommand, type Handler } from "../kit/hook-file";
import { readJsonObject } from "../kit/json-edit";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../kit/user-files";
import { approvalsFor, withoutApprovals } from "./approval";
import { configFile, readToml } from "./config";
import { diagnoseCodex } from "./diagnose";
import { neededYield, rejectsYieldTime, withoutYieldTime, withYieldTime, YIELD_KEY } from "./yield-time";

// Any change to a handler makes every user approve it again.

/** Longer than any hold, which ends by itself. */
const HOLD_SECONDS = 86_400;
/** The most that Codex allows a hook while it is interrupted or ending. */
const PARTING_SECONDS = 3;
const HELD = "Agent Brake: if held here, answer in VS Code or `brake watch`, or press Esc and type";

function hookFile(home: Home): HookFile {
  const plain: Handler = { type: "command", command: hookCommand(home, "codex") };
  const holding = { ...plain, timeout: HOLD_SECONDS, statusMessage: HELD };
  const parting = { ...plain, timeout: PARTING_SECONDS };
  return new HookFile(home, "codex", join(codexFolder(home), "hooks.json"), {
    SessionStart: plain,
    UserPromptSubmit: plain,
    PreToolUse: { ...holding, command: hookCommand(home, "codex", true) },
    PostToolUse: holding,
    Stop: holding,
    Interrupt: parting,
    SessionEnd: parting,
  });
}

function lengthenYield(home: Home, text: string): string[] {
  const edited = withYieldTime(text, neededYield(home));
  if (edited === text || rejectsYieldTime(home)) return [];
  changeUserFile(home, configFile(home), edited);
  return [`${YIELD_KEY} is set in ${configFile(home)}, so that a stop can hold Codex for more than 30 seconds.`];
}

/** Codex approves hooks by position, and those after ours move up. */
function displacedBy(hooks: HookFile): string[] {
  const all = readJsonObject(hooks.file, readUserFile(hooks.file));
  const moves = hooks
    .installed()
    .some(({ event, path }) => path[2] !== asArray(valueAt(all, "hooks", event)).length - 1);
  return moves ? ["Hooks that you added after ours have moved up, so Codex will ask you to approve them again."] : [];
}

export const codexConnector: Connector = {
  program: "codex",
  isConnected: (home) => hookFile(home).isInstalled(),
  connect(home) {
    const config = readUserFile(configFile(home)) ?? "";
    readToml(configFile(home), config);
    const notes = [...hookFile(home).install(), ...lengthenYield(home, config)];
    return { notes, notices: ["Codex reads its hooks when it starts: restart the sessions that are running."] };
  },
  disconnect(home) {
    const hooks = hookFile(home);
    const [approvals, notes] = [approvalsFor(hooks), displacedBy(hooks)];
    restoreUserFile(home, configFile(home), (text, original) => {
      const rest = withoutYieldTime(withoutApprovals(text, approvals));
      return rest.trim() || rest === text || original !== undefined ? rest : undefined;
    });
    hooks.uninstall();
    removeIfEmpty(codexFolder(home));
    return { notes };
  },
  diagnose: (home, cwd) => diagnoseCodex(home, hookFile(home), cwd),
  probe: (home, session) => ({
    command: hookFile(home).commandFor("SessionStart"),
    payload: { hook_event_name: "SessionStart", source: "startup", session_id: session },
  }),
};
