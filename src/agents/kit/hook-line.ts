import { ENDED_BY_STOP, launcherFile, programWord } from "../../store/installation/launcher";
import { expandTilde, type Home } from "../../store/settings/home";
import { findProgram } from "../../system/processes/programs";
import { powerShellQuote, shellQuote } from "../../system/processes/quoting";
import type { Adapter } from "../adapter";

// The command lines by which agents call us. On Windows they run them in PowerShell.

/** The launcher in its usual place. Written so, one line serves a host and a container that share an agent's folder. */
const IN_ANY_HOME = "~/.agent-brake/bin/brake";

export function launcherWord(home: Home): string {
  const launcher = launcherFile(home);
  return launcher === expandTilde(IN_ANY_HOME, home.user) ? IN_ANY_HOME : programWord(launcher);
}

/** The line with the launcher's full path, which holds whatever home the agent is given. */
export function spelledOut(home: Home, line: string): string {
  return line.replace(IN_ANY_HOME, () => programWord(expandTilde(IN_ANY_HOME, home.user)));
}

/** Whether an installed line calls us as ours would. It may name the launcher in full, and end in another way. */
export function isSameLine(home: Home, installed: string, ours: string): boolean {
  const endings = [" || exit 0", ` || [ $? != ${ENDED_BY_STOP} ]`];
  const [call = ""] = spelledOut(home, ours).split(/ \|\| (?=exit|case|echo)/);
  return [spelledOut(home, ours), ...endings.map((ending) => call + ending)].includes(spelledOut(home, installed));
}

function posixStart(home: Home, agent: string, gate = false): string {
  return `${launcherWord(home)} hook ${agent}${gate ? " --gate" : ""}`;
}

function powerShellStart(home: Home, agent: string): string {
  return `& ${powerShellQuote(launcherFile(home))} hook ${agent}`;
}

/** It exits 0 even when the launcher is gone, since an agent may take any other status for a refusal. */
function hookCommand(home: Home, agent: string, gate = false): string {
  if (process.platform === "win32") return `${powerShellStart(home, agent)}; exit 0`;
  return `${posixStart(home, agent, gate)} || exit 0`;
}

/** The shell's status for a program that is not there. */
const NOT_FOUND = 127;

function notInstalled(agent: string): string {
  return `Agent Brake is not watching, as it is not installed on this machine or in this container. Run here: brake connect ${agent}`;
}

/** For a session's first event: where the launcher is missing, as in a fresh container, this tells the user so. */
export function openingCommand(home: Home, agent: string): string {
  if (process.platform === "win32" || launcherWord(home) !== IN_ANY_HOME) return hookCommand(home, agent);
  const reply = shellQuote(JSON.stringify({ systemMessage: notInstalled(agent) }));
  return `${posixStart(home, agent)} || case $? in ${NOT_FOUND}) echo ${reply} ;; esac`;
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

/**
 * For an agent that shows a hook's stderr only if it fails: this exits 1 if a stop ended the session, and else 0. A
 * headless agent shows no `openingCommand`'s message, so where the shell test `isHeadless` holds, this gives it.
 */
export function reportingCommand(home: Home, agent: string, isHeadless: string): string {
  if (process.platform === "win32")
    return `${powerShellStart(home, agent)}; exit [int]($LASTEXITCODE -eq ${ENDED_BY_STOP})`;
  const missing = `if ${isHeadless}; then echo ${shellQuote(notInstalled(agent))} >&2; exit 1; fi`;
  return `${posixStart(home, agent)} || case $? in ${ENDED_BY_STOP}) exit 1 ;; ${NOT_FOUND}) ${missing} ;; esac`;
}

/** The shell in which an agent runs a hook's line, given the one that it uses outside Windows. */
export function hookShell(home: Home, posixShell = "/bin/sh"): string {
  return process.platform === "win32" ? (findProgram("pwsh", home.env) ?? "powershell.exe") : posixShell;
}
