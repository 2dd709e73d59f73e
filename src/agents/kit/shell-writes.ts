import { basename, join, resolve } from "node:path";
import { setOf } from "../../shell/programs";
import { operandsOf, roleOf } from "../../shell/role";
import { commandsOf, type ShellCommand } from "../../shell/commands";
import type { Home } from "../../store/settings/home";

/** They read every operand but the last. */
const COPIERS = setOf("cp ln install rsync");
const REWRITERS = setOf("truncate sponge shred unlink ed ex vi vim nano");
const INTERPRETER = /^(?:python[\d.]*|node|deno|bun|ruby|perl|php)$/;
const WRITES_IN_SCRIPT = /write|\bdump\(|unlink|remove|rename|\.replace\(|,\s*(?:mode=)?\\?["'][wa]\b/i;

function targetsOf(command: ShellCommand): string[] {
  const { program, args, redirects } = command;
  const operands = operandsOf(command);
  const last = operands.at(-1) ?? "";
  const intoFolder = operands.slice(0, -1).map((source) => join(last, basename(source)));
  if (COPIERS.has(program)) return [...redirects, last, ...intoFolder];
  if (program === "dd") return [...redirects, ...args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? [])];
  const inPlace = program === "yq" && args.some((arg) => /^(?:-i|--in-?place)$/.test(arg));
  const rewrites = REWRITERS.has(program) || inPlace || roleOf({ ...command, redirects: [] }) === "edit";
  return [...redirects, ...(rewrites ? operands : []), ...(program === "mv" ? intoFolder : [])];
}

/** Those of our own `files` that a command line would change, as far as its words tell. To read or name one is no change. */
export function changedByShell(line: string, cwd: string, home: Home, files: string[]): string[] {
  const expand = (text: string): string =>
    text.replace(/\$\{?BRAKE_HOME\}?/g, () => home.root).replace(/(?:\$\{?HOME\}?|~)(?="?\/)/g, () => home.user);
  const commands = commandsOf(line);
  let folder = cwd;
  const targets = commands.flatMap((command) => {
    if (command.program === "cd") folder = resolve(folder, expand(operandsOf(command)[0] ?? home.user));
    return targetsOf(command).map((target) => resolve(folder, expand(target)));
  });
  const scripted = commands.some(({ program }) => INTERPRETER.test(program)) && WRITES_IN_SCRIPT.test(line);
  return files.filter((file) => targets.includes(file) || (scripted && expand(line).includes(file)));
}
