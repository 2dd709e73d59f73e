import type { ShellCommand } from "./commands";
import { hasTrait, SUBCOMMANDS } from "./programs";

/** What a command is there for. `setup` changes the shell and no file. */
export type Role = "look" | "wait" | "setup" | "edit" | "run";

export function operandsOf({ args }: ShellCommand): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

function changesFiles(command: ShellCommand): boolean {
  const { program, args } = command;
  if (program === "sed" || program === "perl") return args.some((arg) => /^(?:-[a-zE]{0,3}i|--in-place)/.test(arg));
  if (program === "git") return args[0] === "apply" || args[0] === "restore";
  return hasTrait(command, "edits");
}

function onlyLooks(command: ShellCommand): boolean {
  const { program, args } = command;
  if (args.length === 1 && (args[0] === "--version" || args[0] === "--help")) return true;
  if (program === "find" && !command.isScript) return !args.some((arg) => arg === "-delete" || arg.startsWith("-exec"));
  if (program === "curl") return !args.some((arg) => /^(?:-\w*[XdoOFT]|--(?:req|data|out|form|up|json))/.test(arg));
  if (/^(?:invoke-\w+|iwr|irm)$/i.test(program) && hasTrait(command, "fetches"))
    return !args.some((arg) => /^-(?:method|body|outfile|infile)$/i.test(arg));
  const [first = "", second = ""] = operandsOf(command);
  if (program === "git") return SUBCOMMANDS.gitLook.has(args[0] === "-C" ? second : first);
  if (!hasTrait(command, "hasSubcommands")) return hasTrait(command, "looks");
  return SUBCOMMANDS.look.has(first) || (SUBCOMMANDS.look.has(second) && (program === "gh" || first !== "run"));
}

export function roleOf(command: ShellCommand): Role {
  if (hasTrait(command, "waits")) return "wait";
  if (hasTrait(command, "setsUp")) return "setup";
  if (changesFiles(command)) return "edit";
  if (command.program === "" || onlyLooks(command)) return command.redirects.length > 0 ? "edit" : "look";
  return "run";
}
