import { join } from "node:path";
import { readText } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import type { Finding } from "../connector";
import { claudeFolder } from "./folder";
import { jsonHookConnector, usualHandlers } from "../kit/hook-connector";
import { firstComment } from "../kit/json-edit";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../kit/user-files";
import { importLine, refreshStandingText, standingFile } from "./standing-text";

const MANAGED_SETTINGS = [
  "/etc/claude-code",
  "/Library/Application Support/ClaudeCode",
  "C:\\Program Files\\ClaudeCode",
];

export function settingsFile(home: Home): string {
  return join(claudeFolder(home), "settings.json");
}

function rulesFile(home: Home): string {
  return join(claudeFolder(home), "rules", "agent-brake.md");
}

function switchedOff(own: string, cwd: string): Finding[] {
  const managed = MANAGED_SETTINGS.map((folder) => join(folder, "managed-settings.json"));
  const files = [own, ...["settings.json", "settings.local.json"].map((name) => join(cwd, ".claude", name))];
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

function commented(file: string): Finding[] {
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

export const connector = jsonHookConnector({
  agent: "claude",
  file: settingsFile,
  handlers(home) {
    const { plain, holding, gate } = usualHandlers(home, "claude");
    return {
      SessionStart: plain,
      UserPromptSubmit: plain,
      PreToolUse: gate,
      PostToolUseFailure: plain,
      PostToolBatch: holding,
      Stop: plain,
      SessionEnd: plain,
    };
  },
  probe: { event: "SessionStart", payload: { source: "startup" } },
  install(home, hooks) {
    const notes = hooks.install();
    refreshStandingText(home);
    changeUserFile(home, rulesFile(home), importLine(standingFile(home)));
    return notes;
  },
  uninstall(home, hooks) {
    hooks.uninstall();
    restoreUserFile(home, rulesFile(home), (text) => text.replace(importLine(standingFile(home)), "") || undefined);
    removeIfEmpty(join(claudeFolder(home), "rules"));
    return [];
  },
  diagnose: (home, { file }, cwd) => [...commented(file), ...switchedOff(file, cwd), ...untrusted(home, cwd)],
});
