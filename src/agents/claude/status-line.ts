import type { Home } from "../../store/settings/home";
import { asObject, asString } from "../../system/json";
import { findProgram } from "../../system/processes/programs";
import { launcherWord } from "../kit/hook-line";
import { readJsonObject, setJson } from "../kit/json-edit";
import { changeUserFile, readUserFile, restoreUserFile } from "../kit/user-files";
import type { PlanFeed } from "../plan";
import { settingsFile } from "./folder";
import { t } from "../../text/l10n";

// Claude Code gives a plan's figures only to the command of its status line. So that command first hands its input to
// our hook, and then to the user's own command. Theirs stays in the settings, and goes on working if we are deleted.

const INPUT = `printf '%s\\n' "$brake_input"`;
const CHAINED = /^brake_input=\$\(cat\); [^\n]* hook claude [^\n]*?(?:\| \{\n([^]*)\n\})?$/;

function chained(home: Home, own: string | undefined): string {
  const ours = `brake_input=$(cat); ${INPUT} | ${launcherWord(home)} hook claude >/dev/null 2>&1`;
  // The user's command has lines of its own, since it may end in a comment.
  return own ? `${ours}; ${INPUT} | {\n${own}\n}` : `${ours}; true`;
}

function commandIn(home: Home, text = readUserFile(settingsFile(home))): { isChained: boolean; own?: string } {
  const command = asString(asObject(readJsonObject(settingsFile(home), text).statusLine)?.command) ?? "";
  const match = CHAINED.exec(command);
  const own = match ? match[1] : command;
  return { isChained: match !== null, ...(own?.trim() && { own }) };
}

export const planFeed: PlanFeed = {
  isOn: (home) => commandIn(home).isChained,
  turnOn(home) {
    // Without Git Bash, Claude Code runs the status line in PowerShell, where our line would break the user's.
    if (process.platform === "win32" && !findProgram("git", home.env))
      return [t("Claude Code's plan figures cannot be read on Windows without Git for Windows.")];
    changeUserFile(home, settingsFile(home), (text) => {
      const { own } = commandIn(home, text ?? "");
      const command = chained(home, own);
      return own
        ? setJson(text, ["statusLine", "command"], command)
        : setJson(text, ["statusLine"], { type: "command", command });
    });
    return [
      t("Claude Code's status line now passes your plan's figures to the brake. It shows what it showed before."),
    ];
  },
};

export function unchainStatusLine(home: Home): void {
  restoreUserFile(home, settingsFile(home), (text) => {
    const { isChained, own } = commandIn(home, text);
    if (!isChained) return text;
    return own ? setJson(text, ["statusLine", "command"], own) : setJson(text, ["statusLine"], undefined);
  });
}
