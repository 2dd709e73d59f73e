import { basename } from "node:path";
import { setups } from "../../agents";
import { firstBytes } from "../../store/journal/journal";
import { realPath } from "../../system/files";
import { findProgram } from "../../system/processes/programs";

/** These start the package or file that follows them, and pass on the arguments after it. */
const RUNNERS = /^(?:npx|bunx|pnpx|node)(?:\.\w+)?$/;
/** As in `claude`, `claude.exe`, `codex.js` and `@anthropic-ai/claude-code@2`. */
const NAME = /^(\w+)(?:-(?:code|cli|ai))?(?:@.*|\.(?:exe|cmd|[cm]?js))?$/;

export interface Recognised {
  agent: string;
  /** Where the agent's own arguments begin. */
  argumentsAt: number;
}

const SCRIPT_BYTES = 16_384;
/** A version manager's shim hands its arguments on as they are. */
const PASSES_ON = /(?<!-- )"\$\{?@\}?"/;

/** The user's own script may be named after the agent that it starts, and would take our flags for its own arguments. */
function isOwnScript(word: string, env: NodeJS.ProcessEnv): boolean {
  const program = findProgram(word, env);
  if (realPath(program ?? word).includes("node_modules")) return false;
  if (/\.[cm]?js$/.test(word)) return true;
  if (program === undefined) return false;
  const text = firstBytes(program, SCRIPT_BYTES);
  return /^#!.*sh\b/.test(text) && !PASSES_ON.test(text);
}

/** The agent that a command starts directly. Any other command is a script, which may start any agent. */
export function recognise(command: readonly string[], env: NodeJS.ProcessEnv): Recognised | undefined {
  const isRunner = RUNNERS.test(basename(command[0] ?? ""));
  const at = isRunner ? command.findIndex((word, index) => index > 0 && !word.startsWith("-")) : 0;
  const word = command[at] ?? "";
  if (/^(?:-p|--package)$/.test(command[at - 1] ?? "")) return undefined;
  const [, name] = NAME.exec(basename(word)) ?? [];
  const [agent] = [...setups("connector")].find(([, { program }]) => program === name) ?? [];
  return agent === undefined || isOwnScript(word, env) ? undefined : { agent, argumentsAt: at + 1 };
}
