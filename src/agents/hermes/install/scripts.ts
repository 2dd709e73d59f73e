import { dirname, join } from "node:path";
import { readText } from "../../../system/files";
import type { Home } from "../../../store/settings/home";
import { launcherFile } from "../../../store/installation/launcher";
import { shellQuote } from "../../../system/processes/quoting";
import { changeUserFile, removeIfEmpty, restoreUserFile } from "../../kit/user-files";

// The two scripts that Hermes skills in the wild call.

const MARK = "# Installed by Agent Brake.";

export function startScript(hermes: string): string {
  return join(hermes, "hooks", "session-start.sh");
}

function scripts(home: Home, hermes: string): [file: string, text: string][] {
  // Exit 2 would mean "stop", so without the launcher these say so and succeed.
  const opening = `#!/bin/sh\n${MARK}\nbrake=${shellQuote(launcherFile(home, "linux"))}
[ -x "$brake" ] || { echo "Agent Brake is not installed: $brake is missing" >&2; exit 0; }\n`;
  return [
    [
      join(hermes, "scripts", "brake.sh"),
      `${opening}# check NAME (exit 2: stop and ask), record NAME, reset NAME, status\nexec "$brake" "$@"\n`,
    ],
    [startScript(hermes), `${opening}exec "$brake" context\n`],
  ];
}

export function isUsersScript(file: string): boolean {
  return readText(file)?.includes(MARK) === false;
}

/** Returns the user's own scripts that were left in place, and the backups of those that were replaced. */
export function installScripts(home: Home, hermes: string, replace: boolean): { kept: string[]; backups: string[] } {
  const kept: string[] = [];
  const backups: string[] = [];
  for (const [file, text] of scripts(home, hermes)) {
    const theirs = isUsersScript(file);
    if (theirs && !replace) {
      kept.push(file);
      continue;
    }
    const backup = changeUserFile(home, file, text, 0o700);
    if (theirs && backup) backups.push(backup);
  }
  return { kept, backups };
}

export function removeScripts(home: Home, hermes: string): void {
  for (const [file] of scripts(home, hermes)) {
    restoreUserFile(home, file, (text, original) => (text.includes(MARK) ? original : text));
    removeIfEmpty(dirname(file));
  }
}
