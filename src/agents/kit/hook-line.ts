import { ENDED_BY_STOP, launcherFile, programWord } from "../../store/installation/launcher";
import type { Home } from "../../store/settings/home";
import { findProgram } from "../../system/processes/programs";
import { powerShellQuote } from "../../system/processes/quoting";
import type { Adapter } from "../adapter";

// The command lines by which agents call us. On Windows they run them in PowerShell.

function posixStart(home: Home, agent: string, gate = false): string {
  return `${programWord(launcherFile(home))} hook ${agent}${gate ? " --gate" : ""}`;
}

function powerShellStart(home: Home, agent: string): string {
  return `& ${powerShellQuote(launcherFile(home))} hook ${agent}`;
}

/** It exits 0 even when the launcher is gone, since an agent may take any other status for a refusal. */
export function hookCommand(home: Home, agent: string, gate = false): string {
  if (process.platform === "win32") return `${powerShellStart(home, agent)}; exit 0`;
  return `${posixStart(home, agent, gate)} || exit 0`;
}

/** Longer than any hold, which ends by itself. */
const HOLD_SECONDS = 86_400;

export interface HookLine {
  event: string;
  command: string;
  holds: boolean;
  /** How long the agent must wait for it. Undefined where its usual time will do. */
  seconds: number | undefined;
}

/** What to install for each event in an agent's table. */
export function hookLines(home: Home, agent: string, { events }: Adapter): HookLine[] {
  return Object.entries(events).map(([event, { can, gate, seconds }]) => ({
    event,
    command: hookCommand(home, agent, gate),
    holds: can.hold === true,
    seconds: seconds ?? (can.hold ? HOLD_SECONDS : undefined),
  }));
}

/** For an agent that shows a hook's stderr only if it fails: this exits 1 if a stop ended the session, and else 0. */
export function reportingCommand(home: Home, agent: string): string {
  if (process.platform === "win32")
    return `${powerShellStart(home, agent)}; exit [int]($LASTEXITCODE -eq ${ENDED_BY_STOP})`;
  return `${posixStart(home, agent)} || [ $? != ${ENDED_BY_STOP} ]`;
}

/** The shell in which an agent runs a hook's line, given the one that it uses outside Windows. */
export function hookShell(home: Home, posixShell = "/bin/sh"): string {
  return process.platform === "win32" ? (findProgram("pwsh", home.env) ?? "powershell.exe") : posixShell;
}
