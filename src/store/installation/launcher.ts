import { join, sep } from "node:path";
import { faultsFile } from "../presence/faults";
import type { Home } from "../settings/home";
import { shellQuote } from "../../system/processes/quoting";
import { OLDEST_NODE } from "../version";

export const NOTE_ENDING = ".md";

/** What makes a call that is about to run worth starting Node for. */
export interface Interest {
  /** Tools whose every call is of interest. */
  tools: string[];
  /** Texts in a call's arguments, which follow one of the keys. */
  texts: string[];
  /** Texts in the arguments that count only if `NOTE_ENDING` is there too. */
  noteFolders: string[];
  argumentKeys: string[];
  /** Every call of an agent that works in one of these folders is of interest. */
  folders: string[];
  /** Texts anywhere in one agent's payloads. */
  byAgent: (readonly [agent: string, texts: string[]])[];
}

/** Programs that are known to run us. */
export interface Runtimes {
  node?: string | undefined;
  /** It acts as Node when ELECTRON_RUN_AS_NODE is set. */
  editor?: string | undefined;
}

/** The one status of a hook besides 0: a stop has ended the session, and stderr says so. */
export const ENDED_BY_STOP = 75;
/** JavaScript that fails under a Node that is too old. */
export const NODE_TEST = `if (parseInt(process.versions.node) < ${OLDEST_NODE}) process.exit(1)`;
export const NO_RUNTIME = `no Node.js on PATH that works and is version ${OLDEST_NODE} or later, and the one that installed the hooks is gone`;
/** For a payload longer than this, starting Node is quicker than searching it in the shell. */
const SHELL_SEARCH_LENGTH = 400_000;

export function binFolder(home: Home): string {
  return join(home.root, "bin");
}

/** What agents call. Their configuration names this path alone, so it survives upgrades. */
export function launcherFile(home: Home, platform = process.platform): string {
  return join(binFolder(home), platform === "win32" ? "brake.cmd" : "brake");
}

/** On Windows, our command for whoever has Node. */
export function nodeEntry(home: Home): string {
  return join(binFolder(home), "brake.js");
}

/**
 * Our PowerShell script. It is kept off PATH, since PowerShell would prefer it to `brake.cmd` even where scripts are
 * forbidden.
 */
export function powerShellEntry(home: Home): string {
  return join(binFolder(home), "powershell", "brake.ps1");
}

/** A program's path as the first word of a command line. On Windows, cmd.exe and Git Bash both take this form. */
export function programWord(path: string): string {
  return process.platform === "win32" ? `"${path.replaceAll("\\", "/")}"` : shellQuote(path);
}

/** The shell lines that search a payload. They also look for "brake", since the hook checks calls of our command. */
function interestTests({ tools, texts, noteFolders, argumentKeys, folders, byAgent }: Interest): string {
  const inArguments = (some: string[]): string[] =>
    argumentKeys.flatMap((key) => some.map((text) => `*'"${key}"'*${shellQuote(text)}*`));
  const search = (patterns: string[], then = "wanted=1"): string =>
    `case $payload in ${patterns.join(" | ")}) ${then} ;; esac`;
  const test = (condition: string, patterns: string[]): string => `  ${condition} ${search(patterns)}`;
  const anywhere = (text: string): string => `*${shellQuote(text)}*`;
  return [
    test('[ -n "$wanted" ] ||', [
      ...inArguments(["brake", ...texts]),
      ...folders.map(anywhere),
      ...tools.map((tool) => anywhere(`"${tool}"`)),
    ]),
    // Two searches, since one pattern with both texts could take quadratic time.
    `  [ -n "$wanted" ] || ${search(inArguments(noteFolders), search(inArguments([NOTE_ENDING])))}`,
    ...byAgent.map(([agent, own]) => test(`[ "$2$wanted" = ${agent} ] &&`, own.map(anywhere))),
  ].join("\n");
}

/** The launcher's text. `version` names the folder of the bundles that it runs. */
export function posixLauncher(home: Home, version: string, { node, editor }: Runtimes, interest: Interest): string {
  // Git Bash runs this too, and takes a word for a path only if it has a slash.
  const word = (path = ""): string => shellQuote(path.replaceAll(sep, "/"));
  return `#!/bin/sh
# Agent Brake's launcher. Each upgrade writes it anew.
root=${shellQuote(home.root)}
runtime=${word(node)}
editor=${word(editor)}
# A container may have this folder under another home.
case $0 in /*/bin/brake) [ -d "\${0%/brake}/releases" ] && [ ! -d "$root/bin" ] && root=\${0%/bin/brake} ;; esac
export BRAKE_HOME="$root"
unset wanted fault
# These could slow or break us, but the agent of "brake run" may need them.
[ "$1" = run ] || unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
release=$root/bin/releases/${version}
bundle=$release/brake.js
[ "$1" = hook ] && bundle=$release/hook.js

# Before a tool call, Node starts only if something waits for this session, or the call is of interest.
if [ "$1 $3" = "hook --gate" ]; then
  payload=$(command -p cat)
  [ "\${#payload}" -lt ${SHELL_SEARCH_LENGTH} ] || wanted=1
${interestTests(interest)}
  for marker in "$root/state/waiting/$2".*; do
    [ -z "$wanted" ] && [ -e "$marker" ] || continue
    id=\${marker##*/"$2".}
    case $payload in *"\${id%%\\~*}"*) wanted=1 ;; esac
  done
  [ -n "$wanted" ] || exit 0
fi

# Only a last resort: the first Node on PATH may be too old, or a version manager's shim that fails in this folder.
node_on_path() (
  set -f
  IFS=:
  for folder in $PATH; do
    case $folder in /*) "$folder/node" -e '${NODE_TEST}' && echo "$folder/node" >&3 && exit 0 ;; esac
  done 3>&1 </dev/null >/dev/null 2>&1
  exit 1
)
if [ ! -x "$runtime" ] && [ -x "$editor" ]; then
  runtime=$editor
  export ELECTRON_RUN_AS_NODE=1
elif [ ! -x "$runtime" ]; then
  runtime=$(node_on_path) || fault="${NO_RUNTIME}"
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
