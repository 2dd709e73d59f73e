import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shellQuote, windowsPathWord } from "../../system/processes/quoting";
import type { Home } from "../settings/home";
import { launcherFile, nodeEntry, powerShellEntry } from "./launcher";

function isOnPath({ env }: Home, file: string): boolean {
  return env.PATH?.split(delimiter).some((folder) => folder && existsSync(join(folder, file))) ?? false;
}

/** We do not know the reader's shell, so each of these forms runs in PowerShell, cmd and Git Bash alike. */
function windowsCommand(home: Home): string {
  if (isOnPath(home, "brake.ps1") || !existsSync(nodeEntry(home))) return "brake";
  if (isOnPath(home, "node.exe")) return `node ${windowsPathWord(nodeEntry(home))}`;
  return `powershell -NoProfile -ExecutionPolicy Bypass -File ${windowsPathWord(powerShellEntry(home))}`;
}

/** How to type our command in this environment. Connecting an agent does not put it on PATH. */
export function brakeCommand(home: Home): string {
  if (process.platform === "win32") return windowsCommand(home);
  return isOnPath(home, "brake") || !existsSync(launcherFile(home)) ? "brake" : shellQuote(launcherFile(home));
}
