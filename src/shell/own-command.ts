import type { ShellCommand } from "./commands";
import { hasTrait, setOf } from "./programs";

/** A run of our own command by an agent. */
export interface OwnCommand {
  verb: string;
  /** The first argument that is no option: an action's name or a stop's id. */
  subject: string | undefined;
  options: string[];
  /** The file that is run, if the line names one. A project may have a `brake` of its own. */
  path?: string | undefined;
}

const OURS = /(?:^|[/\\])(?:agent-)?brake(?:\.(?:js|sh|cmd|ps1)|@[\w.]+)?$/;
const VARIABLE = /^[$%](?:env:)?(?:agent_)?brake(?:_?(?:bin|cmd|cli|path))?%?$/i;
const INTERPRETERS = setOf("node bun deno");
const PACKAGE_RUNNERS = setOf("npm pnpm yarn bunx pnpx corepack");
/** What may stand between a runner and what it runs. */
const RUNNERS_OWN = /^(?:-.*|exec|dlx|x|Bypass|RemoteSigned|Unrestricted)$/i;
const TAKES_VALUE = new Set(["--error", "--kind"]);

/** The words from the program that does the work on, and its file if they name one. */
function unwrapped(command: ShellCommand): { words: string[]; path?: string | undefined } {
  const { program, args, path } = command;
  const runsFile = INTERPRETERS.has(program) || hasTrait(command, "isShell") || hasTrait(command, "isWindowsShell");
  if (!runsFile && !PACKAGE_RUNNERS.has(program)) return { words: [program, ...args], path };
  const start = args.findIndex((arg) => !RUNNERS_OWN.test(arg));
  return { words: args.slice(start), path: runsFile ? args[start] : undefined };
}

export function ownCommandOf(command: ShellCommand): OwnCommand | undefined {
  const { words, path } = unwrapped(command);
  const [script = "", verb = "", ...rest] = words;
  if (!OURS.test(script) && !VARIABLE.test(script)) return undefined;
  const end = rest.indexOf("--");
  const mixed = end < 0 ? rest : rest.slice(0, end);
  const subject = mixed.find((word, i) => !word.startsWith("-") && !TAKES_VALUE.has(mixed[i - 1] ?? ""));
  const options = mixed.filter((word) => word.startsWith("-"));
  return { verb, subject: subject ?? (end < 0 ? undefined : rest[end + 1]), options, path };
}
