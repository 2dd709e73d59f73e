import type { ShellCommand } from "./commands";

/** A run of our own command by an agent. */
export interface OwnCommand {
  verb: string;
  /** The first argument that is no option: an action's name or a stop's id. */
  subject: string | undefined;
  options: string[];
}

const OURS = /(?:^|[/\\])(?:agent-)?brake(?:\.(?:js|sh|cmd))?$/;
const INTERPRETERS = new Set(["node", "sh", "bash", "zsh"]);
const TAKES_VALUE = new Set(["--error", "--kind"]);

export function ownCommandOf({ program, args }: ShellCommand): OwnCommand | undefined {
  const [script = "", verb = "", ...rest] = INTERPRETERS.has(program) ? args : [program, ...args];
  if (!OURS.test(script)) return undefined;
  const end = rest.indexOf("--");
  const mixed = end < 0 ? rest : rest.slice(0, end);
  const subject = mixed.find((word, i) => !word.startsWith("-") && !TAKES_VALUE.has(mixed[i - 1] ?? ""));
  const options = mixed.filter((word) => word.startsWith("-"));
  return { verb, subject: subject ?? (end < 0 ? undefined : rest[end + 1]), options };
}
