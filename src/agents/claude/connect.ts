import { join } from "node:path";
import { isWithin, readText } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import type { Diagnosis } from "../connector";
import { claudeFolder, settingsFile } from "./folder";
import { jsonHookConnector, usualHandler } from "../kit/hook-connector";
import { firstComment } from "../kit/json-edit";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../kit/user-files";
import { rulesFile, importLine, refreshStandingText, standingFile } from "./standing-text";
import type { Handler } from "../kit/hook-file";
import { reportingCommand, type HookLine } from "../kit/hook-line";
import { claudeAdapter } from "./hook";
import { unchainStatusLine } from "./status-line";
import { switchedOff } from "./switched-off";
import { t } from "../../text/l10n";

/** Unless it is told a time, Claude Code gives the last hook 1.5 s, in which PowerShell may not even start. */
const PARTING_SECONDS = 30;

/** VS Code's chat attaches Claude Code's rules too, and does not follow an import. It passes over a rule for no paths. */
const FOR_CLAUDE_ALONE = "---\npaths: []\n---\n";

function withoutOurRule(home: Home, text: string): string | undefined {
  const line = importLine(standingFile(home));
  return text.replace(FOR_CLAUDE_ALONE + line, "").replace(line, "") || undefined;
}

function commented(file: string): Diagnosis[] {
  const line = firstComment(readUserFile(file) ?? "");
  if (line === undefined) return [];
  const message = t("{file}:{line} has a comment, and Claude Code then ignores the whole file, our hooks included.", {
    file,
    line,
  });
  return [{ severity: "problem", message, remedy: t("Remove the comments.") }];
}

function untrusted(home: Home, cwd: string): Diagnosis[] {
  const file = join(home.env.CLAUDE_CONFIG_DIR ? claudeFolder(home) : home.user, ".claude.json");
  const projects = Object.entries(asObject(asObject(parseJson(readText(file)))?.projects) ?? {});
  if (projects.some(([folder, project]) => isWithin(folder, cwd) && asObject(project)?.hasTrustDialogAccepted === true))
    return [];
  const message = t(
    "Claude Code has not been told to trust {cwd}, and runs no hook in an interactive session there until it is.",
    { cwd },
  );
  return [{ severity: "note", message, remedy: t("Accept its trust question when it starts in that folder.") }];
}

function handler(line: HookLine, home: Home): Handler {
  const isWindows = process.platform === "win32";
  const parting = {
    command: reportingCommand(home, "claude", '[ "$CLAUDE_CODE_ENTRYPOINT" = sdk-cli ]'),
    seconds: isWindows ? PARTING_SECONDS : undefined,
  };
  const usual = usualHandler(line.event === "SessionEnd" ? { ...line, ...parting } : line);
  // Left to itself, Claude Code would run our line in Git Bash where there is one.
  return isWindows ? { ...usual, shell: "powershell" } : usual;
}

export const connector = jsonHookConnector({
  agent: "claude",
  file: settingsFile,
  adapter: claudeAdapter,
  handler,
  install(home, hooks) {
    const notes = hooks.install();
    refreshStandingText(home);
    changeUserFile(home, rulesFile(home), FOR_CLAUDE_ALONE + importLine(standingFile(home)));
    return notes;
  },
  uninstall(home, hooks) {
    hooks.uninstall();
    unchainStatusLine(home);
    restoreUserFile(home, rulesFile(home), (text) => withoutOurRule(home, text));
    removeIfEmpty(join(claudeFolder(home), "rules"));
    return [];
  },
  diagnose: (home, { file }, cwd) => [...commented(file), ...switchedOff(home, file, cwd), ...untrusted(home, cwd)],
});
