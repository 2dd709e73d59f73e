import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { refreshFile, removeFile } from "../../system/files";
import { powerShellQuote } from "../../system/processes/quoting";
import type { Home } from "../settings/home";
import { VERSION } from "../version";
import {
  binFolder,
  ENDED_BY_STOP,
  launcherFile,
  NO_RUNTIME,
  NODE_TEST,
  nodeEntry,
  powerShellEntry,
  type Runtimes,
} from "./launcher";

// Hooks start `brake.cmd`. PowerShell hands a batch file an argument such as a&b without quotes, and cmd.exe then runs
// `b`. So people and models get two more ways in, which keep such text from cmd.exe: `brake.js` and `brake.ps1`.

/** The variable in which `brake.ps1` passes the arguments, as a JSON list. */
export const ARGUMENTS_VARIABLE = "BRAKE_ARGUMENTS";
const FOLDER_VARIABLES = ["LOCALAPPDATA", "APPDATA", "USERPROFILE"];
const POWERSHELL_TIMEOUT_MS = 20_000;

function isAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

/** A path for a batch file. cmd.exe may garble a user's name that is not ASCII, so a variable stands for that part. */
function batchPath({ env }: Home, path: string): string {
  const escaped = (text: string): string => text.replaceAll("%", "%%");
  if (isAscii(path)) return escaped(path);
  for (const name of FOLDER_VARIABLES) {
    const folder = env[name];
    if (folder && path.toLowerCase().startsWith(`${folder.toLowerCase()}\\`))
      return `%${name}%${escaped(path.slice(folder.length))}`;
  }
  return escaped(path);
}

/** Switches to UTF-8 for a line that is not ASCII. `chcp` must not get the hook's input, which it would consume. */
function readAsUtf8(line: string): string {
  return `for /f "tokens=2 delims=:." %%P in ('chcp ^<nul') do set "page=%%P"
chcp 65001 <nul >nul
${line}
chcp %page% <nul >nul`;
}

function tryRuntime(home: Home, path: string | undefined): string {
  if (path === undefined) return "";
  const line = `set "runtime=${batchPath(home, path)}"`;
  return `${isAscii(line) ? line : readAsUtf8(line)}\nif exist "%runtime%" goto run\n`;
}

/**
 * cmd.exe cannot read a payload and pass it on, so here Node starts before every tool call. It reads a batch file as it
 * goes, but a block at once: a held hook then ends well though an upgrade has written this file anew.
 */
function launchScript(home: Home, version: string, { node, editor }: Runtimes): string {
  const bundles = `%~dp0releases\\${version}`;
  return `@echo off
rem Agent Brake's launcher. Each upgrade writes it anew.
setlocal
for %%I in ("%~dp0..") do set "BRAKE_HOME=%%~fI"
if not "%~1"=="run" set "NODE_OPTIONS="
if not "%~1"=="run" set "NODE_EXTRA_CA_CERTS="
${tryRuntime(home, node)}set "ELECTRON_RUN_AS_NODE=1"
${tryRuntime(home, editor)}set "ELECTRON_RUN_AS_NODE="
set "runtime="
for %%I in (node.exe) do set "runtime=%%~$PATH:I"
if not defined runtime goto none
"%runtime%" -e "${NODE_TEST}" <nul >nul 2>&1
if not errorlevel 1 goto run
:none
if "%~1"=="hook" goto fault
echo brake: ${NO_RUNTIME}>&2
exit /b 1
:fault
echo ${NO_RUNTIME}>"%BRAKE_HOME%\\faults.log"
exit /b 0
:run
if "%~1"=="hook" goto hook
"%runtime%" "${bundles}\\brake.js" %*
exit /b %errorlevel%
:hook
(
  "%runtime%" "${bundles}\\hook.js" %*
  if errorlevel ${ENDED_BY_STOP} if not errorlevel ${ENDED_BY_STOP + 1} exit /b ${ENDED_BY_STOP}
  exit /b 0
)
`;
}

/** PowerShell reads 007 as a number and a,b as a list. The script joins each argument to get back what was typed. */
function powerShellScript(launcher: string): string {
  return `# Agent Brake's launcher for PowerShell.
$env:${ARGUMENTS_VARIABLE} = ConvertTo-Json -Compress @(foreach ($word in $args) { $word -join ',' })
try {
  if ($MyInvocation.ExpectingInput) { $input | & "$PSScriptRoot/${launcher}" } else { & "$PSScriptRoot/${launcher}" }
} finally {
  $env:${ARGUMENTS_VARIABLE} = $null
}
exit $LASTEXITCODE
`;
}

function writeScript(file: string, text: string): void {
  refreshFile(file, text.replaceAll("\n", "\r\n"));
}

export function writeWindowsLaunchers(home: Home, version: string, runtimes: Runtimes): void {
  const bin = binFolder(home);
  writeScript(launcherFile(home), launchScript(home, version, runtimes));
  writeScript(powerShellEntry(home), powerShellScript("../brake.cmd"));
  writeScript(join(bin, "package.json"), '{ "type": "commonjs" }\n');
  writeScript(
    nodeEntry(home),
    `process.env.BRAKE_HOME = require("path").dirname(__dirname);\nrequire("./releases/${version}/brake.js");\n`,
  );
}

/** Puts `brake.ps1` beside `brake.cmd` if Windows PowerShell will run it. By default it runs no script. */
export function offerToPowerShell(home: Home): void {
  const args = ["-NoProfile", "-NonInteractive", "-Command", `& ${powerShellQuote(powerShellEntry(home))} --version`];
  // Drop these variables, or the probe would inherit the policy and modules of the PowerShell that started us.
  const inherited = /^(?:PSExecutionPolicyPreference|PSModulePath)$/i;
  const env = Object.fromEntries(Object.entries(home.env).filter(([name]) => !inherited.test(name)));
  const options = { env, encoding: "utf8", timeout: POWERSHELL_TIMEOUT_MS, windowsHide: true } as const;
  const { status, stdout } = spawnSync("powershell.exe", args, options);
  const script = join(binFolder(home), "brake.ps1");
  if (status === 0 && stdout.includes(VERSION)) writeScript(script, powerShellScript("brake.cmd"));
  else removeFile(script);
}
