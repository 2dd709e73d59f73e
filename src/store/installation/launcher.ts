import { join } from "node:path";
import { faultsFile } from "../presence/faults";
import type { Home } from "../settings/home";

/** What makes a call that is about to run worth starting Node for. */
export interface Interest {
  /** Tools whose every call is of interest. */
  tools: string[];
  /** Texts in a call's arguments, which follow one of the keys. */
  texts: string[];
  argumentKeys: string[];
  /** Texts anywhere in one agent's payloads. */
  byAgent: (readonly [agent: string, texts: string[]])[];
}

/** Past this, starting Node is quicker than searching a payload in the shell. */
const SHELL_SEARCH_LENGTH = 400_000;

export function binFolder(home: Home): string {
  return join(home.root, "bin");
}

/** What agents call. Their configuration names this path alone, so it survives upgrades. */
export function launcherFile(home: Home, platform = process.platform): string {
  return join(binFolder(home), platform === "win32" ? "brake.cmd" : "brake");
}

export function shellQuote(word: string): string {
  return /^[\w/.:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A program's path as the first word of a command line. On Windows, cmd.exe and Git Bash both take this form. */
export function programWord(path: string): string {
  return process.platform === "win32" ? `"${path.replaceAll("\\", "/")}"` : shellQuote(path);
}

/** The lines that look for what is of interest in a payload. Our own command is, too. */
function interestTests(home: Home, { tools, texts, argumentKeys, byAgent }: Interest): string {
  const inArguments = argumentKeys.flatMap((key) =>
    ["brake", ...texts, home.configFile].map((text) => `*'"${key}"'*${shellQuote(text)}*`),
  );
  const test = (condition: string, patterns: string[]): string =>
    `  ${condition} case $payload in ${patterns.join(" | ")}) wanted=1 ;; esac`;
  const anywhere = (text: string): string => `*${shellQuote(text)}*`;
  return [
    test('[ -n "$wanted" ] ||', [...inArguments, ...tools.map((tool) => anywhere(`"${tool}"`))]),
    ...byAgent.map(([agent, own]) => test(`[ "$2$wanted" = ${agent} ] &&`, own.map(anywhere))),
  ].join("\n");
}

/** `release` names the bundles' folder. `runtime` is Node, or an editor that can act as Node, for when there is none on PATH. */
export function posixLauncher(home: Home, release: string, runtime: string, interest: Interest): string {
  return `#!/bin/sh
# Agent Brake's launcher. Each upgrade writes it anew.
root=${shellQuote(home.root)}
runtime=${shellQuote(runtime)}
export BRAKE_HOME="$root"
unset wanted fault NODE_OPTIONS NODE_EXTRA_CA_CERTS
release=$root/bin/releases/${release}
bundle=$release/brake.js
[ "$1" = hook ] && bundle=$release/hook.js

# Before a tool call, Node starts only if something waits for this session, or the call is of interest.
if [ "$1 $3" = "hook --gate" ]; then
  payload=$(command -p cat)
  [ "\${#payload}" -lt ${SHELL_SEARCH_LENGTH} ] || wanted=1
${interestTests(home, interest)}
  for marker in "$root/state/waiting/$2".*; do
    [ -z "$wanted" ] && [ -e "$marker" ] || continue
    id=\${marker##*/"$2".}
    case $payload in *"\${id%%\\~*}"*) wanted=1 ;; esac
  done
  [ -n "$wanted" ] || exit 0
fi

if command -v node >/dev/null 2>&1; then
  runtime=node
elif [ -x "$runtime" ]; then
  export ELECTRON_RUN_AS_NODE=1
else
  fault="no Node.js on PATH, and $runtime is gone"
fi
[ -r "$bundle" ] || fault="$bundle is missing"
if [ -n "$fault" ]; then
  [ "$1" = hook ] || { echo "brake: $fault" >&2; exit 1; }
  { echo "$(command -p date -u +%Y-%m-%dT%H:%M:%SZ) $fault" >${shellQuote(faultsFile(home.root))}; } 2>/dev/null
  exit 0
fi
[ -n "$wanted" ] || exec "$runtime" "$bundle" "$@"
exec "$runtime" "$bundle" "$@" <<END_OF_PAYLOAD
$payload
END_OF_PAYLOAD
`;
}

/** cmd.exe cannot read a payload and pass it on, so here Node starts before every tool call. */
export function windowsLauncher(release: string, runtime: string): string {
  return String.raw`@echo off
rem Agent Brake's launcher. Each upgrade writes it anew.
setlocal
for %%I in ("%~dp0..") do set "BRAKE_HOME=%%~fI"
set "NODE_OPTIONS="
set "NODE_EXTRA_CA_CERTS="
set "runtime="
for %%I in (node.exe) do set "runtime=%%~$PATH:I"
if not defined runtime set "ELECTRON_RUN_AS_NODE=1"
if not defined runtime set "runtime=${runtime.replaceAll("%", "%%")}"
if "%~1"=="hook" goto hook
"%runtime%" "%~dp0releases/${release}/brake.js" %*
exit /b %errorlevel%
:hook
if exist "%runtime%" ("%runtime%" "%~dp0releases/${release}/hook.js" %*) else (echo no Node.js on PATH>"%BRAKE_HOME%\faults.log")
exit /b 0
`.replaceAll("\n", "\r\n");
}
