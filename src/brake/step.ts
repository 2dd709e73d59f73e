import type { Call } from "./call";
import { excerpt, withoutEscapes } from "./excerpt";
import { fingerprint } from "./fingerprint";
import { ownCommandOf, type OwnCommand } from "./own-command";
import { isReadOnly } from "./read-only";
import { commandsOf, type ShellCommand } from "./shell";

/** What the engine keeps of a call. It is written to the log, so it holds fingerprints and excerpts only. */
export interface Step {
  at: number;
  /** The agent's name for the tool. */
  tool: string;
  /** The call, as people and the model are shown it. */
  action: string;
  /** Equal for identical calls. */
  call: string;
  /** `none` is for our own commands and for cancelled calls, which count for nothing. */
  effect: "read" | "edit" | "run" | "none";
  failure?: Failure | undefined;
  batch?: string | undefined;
  subagent?: string | undefined;
  /** The `brake` command that this call ran. */
  own?: Pick<OwnCommand, "verb" | "subject"> | undefined;
}

export interface Failure {
  /** The line that best says what went wrong. */
  error: string;
  /** Equal for the same error. Absent, like `result`, when the output is unknown. */
  identity?: string | undefined;
  /** Equal for the same whole output, in whatever order its lines came. */
  result?: string | undefined;
}

const MAX_OUTPUT = 16_000;
const ERROR_LINE = /error|fail|fatal|cannot|can't|not found|no such|denied|refused|unable|exception|\*\*\*/i;

function failureOf(call: Call, callKey: string): Failure {
  const status = call.exitCode === undefined ? "failed" : `exit code ${call.exitCode}`;
  if (call.output === undefined) return { error: status };
  const lines = withoutEscapes(call.output.slice(-MAX_OUTPUT))
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const telling = lines.findLast((line) => ERROR_LINE.test(line)) ?? lines.at(-1);
  const result = fingerprint(`${status}\n${lines.sort().join("\n")}`);
  // Silent failures of different calls have nothing in common.
  return { error: excerpt(telling ?? status), identity: telling === undefined ? callKey : result, result };
}

function effectOf(call: Call, commands: ShellCommand[]): Step["effect"] {
  if (call.tool === "edit") return "edit";
  if (call.tool === "shell") return commands.every(isReadOnly) ? "read" : "run";
  return call.tool === "other" ? "run" : "read";
}

export function stepOf(call: Call): Step {
  const commands = call.tool === "shell" ? commandsOf(call.input) : [];
  const own = commands.map(ownCommandOf).find(Boolean);
  const key = fingerprint(`${call.name}\n${call.input.trim()}`);
  const counts = !own && !call.cancelled;
  return {
    at: call.at,
    tool: call.name,
    action: excerpt(call.tool === "shell" ? call.input : `${call.name} ${call.input}`),
    call: key,
    effect: counts ? effectOf(call, commands) : "none",
    failure: counts && !call.ok ? failureOf(call, key) : undefined,
    batch: call.batch,
    subagent: call.subagent,
    own: own && !call.cancelled ? { verb: excerpt(own.verb), subject: own.subject && excerpt(own.subject) } : undefined,
  };
}
