import { basename } from "node:path";
import { setups } from "../../agents";
import { realPath } from "../../system/files";

/** These start the package or file that follows them, and pass on the arguments after it. */
const RUNNERS = /^(?:npx|bunx|pnpx|node)(?:\.\w+)?$/;
/** As in `claude`, `claude.exe`, `codex.js` and `@anthropic-ai/claude-code@2`. */
const NAME = /^(\w+)(?:-(?:code|cli|ai))?(?:@.*|\.(?:exe|cmd|[cm]?js))?$/;

export interface Recognised {
  agent: string;
  /** Where the agent's own arguments begin. */
  argumentsAt: number;
}

/** The agent that a command starts directly. Any other command is a script, which may start any agent. */
export function recognise(command: readonly string[]): Recognised | undefined {
  const isRunner = RUNNERS.test(basename(command[0] ?? ""));
  const at = isRunner ? command.findIndex((word, index) => index > 0 && !word.startsWith("-")) : 0;
  const word = command[at] ?? "";
  // The user's own script may be named after the agent that it starts.
  if (/\.[cm]?js$/.test(word) && !realPath(word).includes("node_modules")) return undefined;
  if (/^(?:-p|--package)$/.test(command[at - 1] ?? "")) return undefined;
  const [, name] = NAME.exec(basename(word)) ?? [];
  const [agent] = [...setups("connector")].find(([, { program }]) => program === name) ?? [];
  return agent === undefined ? undefined : { agent, argumentsAt: at + 1 };
}
