import { join } from "node:path";
import { readText } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import type { Connector, Finding } from "../connector";
import { claudeFolder } from "../folders";
import { HookFile, hookCommand, type Handler } from "../kit/hook-file";
import { firstComment } from "../kit/json-edit";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../kit/user-files";
import { importLine, refreshStandingText, standingFile } from "./standing-text";

/** Longer than any hold, which ends by itself. */
const HOLD_SECONDS = 86_400;
/** Claude Code shows this while the hook runs: for an instant as a rule, and for as long as the agent is held. */
const HELD = "Agent Brake: if held here, answer in VS Code or `brake watch`, or press Esc and type";
const MANAGED_SETTINGS = [
  "/etc/claude-code",
  "/Library/Application Support/ClaudeCode",
  "C:\\Program Files\\ClaudeCode",
];

function rulesFile(home: Home): string {
  return join(claudeFolder(home), "rules", "agent-brake.md");
}

function settings(home: Home): HookFile {
  const plain: Handler = { type: "command", command: hookCommand(home, "claude") };
  const holding = { ...plain, timeout: HOLD_SECONDS, statusMessage: HELD };
  return new HookFile(home, "claude", join(claudeFolder(home), "settings.json"), {
    SessionStart: plain,
    UserPromptSubmit: plain,
    PreToolUse: { ...holding, command: hookCommand(home, "claude", true) },
    PostToolUseFailure: plain,
    PostToolBatch: holding,
    Stop: plain,
    SessionEnd: plain,
  });
}

function switchedOff(home: Home, cwd: string): Finding[] {
  const managed = MANAGED_SETTINGS.map((folder) => join(folder, "managed-settings.json"));
  const files = [
    settings(home).file,
    ...["settings.json", "settings.local.json"].map((name) => join(cwd, ".claude", name)),
  ];
  return [...new Set([...files, ...managed])].flatMap((file): Finding[] => {
    const values = asObject(parseJson(readText(file)?.trim()));
    const keys = ["disableAllHooks", ...(managed.includes(file) ? ["allowManagedHooksOnly"] : [])];
    const key = keys.find((name) => values?.[name] === true);
    if (!key) return [];
    return [
      { severity: "problem", message: `"${key}" in ${file} keeps our hooks from running.`, remedy: "Remove it." },
    ];
  });
}

function commented(home: Home): Finding[] {
  const { file } = settings(home);
  const line = firstComment(readUserFile(file) ?? "");
  if (line === undefined) return [];
  const message = `${file}:${line} has a comment, and Claude Code then ignores the whole file, our hooks included.`;
  return [{ severity: "problem", message, remedy: "Remove the comments." }];
}

function untrusted(home: Home, cwd: string): Finding[] {
  const file = join(home.env.CLAUDE_CONFIG_DIR ? claudeFolder(home) : home.user, ".claude.json");
  const projects = Object.entries(asObject(asObject(parseJson(readText(file)))?.projects) ?? {});
  const covers = (folder: string): boolean => join(cwd, "/").startsWith(join(folder, "/"));
  if (projects.some(([folder, project]) => covers(folder) && asObject(project)?.hasTrustDialogAccepted === true))
    return [];
  const message = `Claude Code has not been told to trust ${cwd}, and runs no hook in an interactive session there until it is.`;
  return [{ severity: "note", message, remedy: "Accept its trust question when it starts in that folder." }];
}

export const claudeConnector: Connector = {
  program: "claude",
  isConnected: (home) => settings(home).isInstalled(),
  connect(home) {
    const notes = settings(home).install();
    refreshStandingText(home);
    changeUserFile(home, rulesFile(home), importLine(standingFile(home)));
    return { notes };
  },
  disconnect(home) {
    settings(home).uninstall();
    restoreUserFile(home, rulesFile(home), (text) => text.replace(importLine(standingFile(home)), "") || undefined);
    removeIfEmpty(join(claudeFolder(home), "rules"));
    removeIfEmpty(claudeFolder(home));
    return { notes: [] };
  },
  diagnose: (home, cwd) => [
    ...settings(home).diagnose(),
    ...commented(home),
    ...switchedOff(home, cwd),
    ...untrusted(home, cwd),
  ],
  probe: (home, session) => ({
    command: settings(home).commandFor("SessionStart"),
    payload: { hook_event_name: "SessionStart", source: "startup", session_id: session },
  }),
};
