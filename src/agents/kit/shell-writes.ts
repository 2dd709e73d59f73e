import { basename, join, resolve, sep } from "node:path";
import { hasTrait, setOf } from "../../shell/programs";
import { operandsOf, roleOf } from "../../shell/role";
import { commandsOf, type ShellCommand } from "../../shell/commands";
import { namingHeredocs } from "../../shell/words";
import type { Home } from "../../store/settings/home";

/** They read every operand but the last. */
const COPIERS = setOf("cp ln install rsync copy xcopy robocopy copy-item cpi");
const MOVERS = setOf("mv move move-item mi ren rename rename-item rni");
const REMOVERS = setOf("rm rmdir rimraf trash shred unlink del erase rd remove-item ri");
const REWRITERS = setOf("truncate sponge ed ex vi vim nano");
const INTERPRETER = /^(?:python[\d.]*|py|node|deno|bun|ruby|perl|php)$/;
const WRITES_IN_SCRIPT =
  /write|\bdump\(|unlink|remove|rename|\brm(?:tree|Sync)?\(|\.replace\(|,\s*(?:mode=)?\\?["'][wa]\b/i;
const WRITES_IN_DOTNET = /\]::(?:Write|Append|Delete|Move)/i;

interface Changes {
  written: string[];
  /** With all that is in them. */
  removed: string[];
}

function changesOf(command: ShellCommand, before: ShellCommand | undefined): Changes {
  const { args } = command;
  const program = command.program.toLowerCase();
  // PowerShell also takes `-Path:FILE`, and cmd's options look like `/s`.
  const plain = args.map((arg) => arg.replace(/^-\w+:/, "")).filter((arg) => !/^\/[a-z]$/i.test(arg));
  const operands = operandsOf({ ...command, args: plain });
  const named = args.findIndex((arg) => /^-dest(?:ination)?$|^-t$/i.test(arg));
  const destination = (named < 0 ? operands.at(-1) : args[named + 1]) ?? "";
  const sources = operands.filter((operand) => operand !== destination);
  const copies = [destination, ...sources.map((source) => join(destination, basename(source.replaceAll("\\", "/"))))];
  if (COPIERS.has(program)) return { written: copies, removed: [] };
  if (MOVERS.has(program)) return { written: copies, removed: sources };
  const piped = before?.next === "|" && operands.length === 0 ? operandsOf(before) : [];
  if (REMOVERS.has(program)) return { written: [], removed: [...operands, ...piped] };
  if (program === "find" && args.some((arg) => arg === "-delete" || REMOVERS.has(arg)))
    return { written: [], removed: operands.slice(0, 1) };
  if (program === "dd") return { written: args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []), removed: [] };
  const inPlace = program === "yq" && args.some((arg) => /^(?:-i|--in-?place)$/.test(arg));
  const rewrites = REWRITERS.has(program) || inPlace || roleOf({ ...command, redirects: [] }) === "edit";
  return { written: rewrites && program !== "mkdir" ? operands : [], removed: [] };
}

/** Fills in `~` and the variables that lead to our files, in any shell's spelling, and those that the line sets. */
function expander(line: string, home: Home): (text: string) => string {
  const { user, root, hermes, env } = home;
  const known = {
    home: user,
    userprofile: user,
    brake_home: root,
    hermes_home: hermes,
    localappdata: env.LOCALAPPDATA,
  };
  const values = new Map(Object.entries(known));
  const expand = (text: string): string =>
    text
      .replace(/[$%]\{?(?:env:)?(\w+)[}%]?/gi, (whole, name: string) => values.get(name.toLowerCase()) ?? whole)
      .replace(/(?<![\w.])~(?="?[/\\]|$)/g, () => user)
      .replace(/\\+/g, "/")
      .replace(/^\/(\w)\//, (whole, drive: string) => (process.platform === "win32" ? `${drive}:/` : whole));
  for (const [, name = "", value = ""] of line.matchAll(/\b(\w+) ?= ?("[^"]*"|'[^']*'|[^\s;&|]+)/g))
    if (!values.has(name.toLowerCase())) values.set(name.toLowerCase(), expand(value.replace(/["']/g, "")));
  return expand;
}

/** A line's commands. Each knows which file a path means in the folder where it runs. */
function placedCommands(line: string, cwd: string, home: Home): (ShellCommand & { pathOf(path: string): string })[] {
  const expand = expander(line, home);
  let current = cwd;
  return commandsOf(line).map((command) => {
    if (hasTrait(command, "moves") || /^push(?:d|-location)$/i.test(command.program))
      current = resolve(current, expand(operandsOf(command).at(-1) ?? home.user));
    const folder = current;
    return { ...command, pathOf: (path) => resolve(folder, expand(path)) };
  });
}

/** What a command prints, if the line spells that out. */
function printedBy({ program, args }: ShellCommand, documents: Map<string, string>): string | undefined {
  if (program === "cat" || program === "tee") return args.map((arg) => documents.get(arg)).find(Boolean);
  if (program !== "echo" && program !== "printf") return undefined;
  const isFormat = (arg: string): boolean => /^(?:-[neE]+|--|%s(?:\\n)*)$/.test(arg);
  const words = args.filter((arg) => !isFormat(arg));
  return words.join(program === "echo" ? " " : "\n").replaceAll("\\n", "\n");
}

/** The texts that a command line puts into files, as with `echo … >> FILE` or a here-document. */
export function savedByShell(line: string, cwd: string, home: Home): { file: string; text: string }[] {
  const { script, texts } = namingHeredocs(line);
  const commands = placedCommands(script, cwd, home);
  return commands.flatMap((command, index) => {
    const before = commands[index - 1];
    const isTee = command.program === "tee";
    const text = printedBy(isTee && before?.next === "|" ? before : command, texts);
    const paths = isTee ? operandsOf(command).filter((operand) => !texts.has(operand)) : command.redirects;
    return text === undefined ? [] : paths.map((path) => ({ file: command.pathOf(path), text }));
  });
}

function comparable(path: string): string {
  return process.platform === "win32" ? path.toLowerCase() : path;
}

/** Whether the two paths agree for as far as the shorter goes. The first may hold `*`. */
function overlap(pattern: string[], place: string[]): boolean {
  return pattern.slice(0, place.length).every((part, depth) => {
    const [start = "", ...rest] = part.split("*");
    const name = place[depth] ?? "";
    if (rest.length === 0) return name === part;
    return name.startsWith(start) && name.endsWith(rest.at(-1) ?? "") && (start !== "" || !name.startsWith("."));
  });
}

/** Those of our own files and folders that a command line would change, as far as its words tell. To read or name one is no change. */
export function changedByShell(line: string, cwd: string, home: Home, places: string[]): string[] {
  const expand = expander(line, home);
  const partsOf = (path: string): string[] => comparable(path).split(sep).filter(Boolean);
  const commands = placedCommands(line, cwd, home);
  const changes = commands.map((command, index) => {
    const { written, removed } = changesOf(command, commands[index - 1]);
    const located = (paths: string[]): string[][] => paths.filter(Boolean).map((path) => partsOf(command.pathOf(path)));
    return { written: located([...command.redirects, ...written]), removed: located(removed) };
  });
  const runsScript = commands.some(({ program }) => INTERPRETER.test(program)) && WRITES_IN_SCRIPT.test(line);
  const script = runsScript || WRITES_IN_DOTNET.test(line) ? comparable(expand(line)) : "";
  return places.filter((path) => {
    const place = partsOf(path);
    const isHit = ({ written, removed }: (typeof changes)[number]): boolean =>
      [...written.filter((file) => file.length >= place.length), ...removed].some((target) => overlap(target, place));
    return changes.some(isHit) || script.includes(comparable(path).replaceAll(sep, "/"));
  });
}
