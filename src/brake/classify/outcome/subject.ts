import type { Call } from "../../call";
import { targetOf, type Intent } from "../intent";
import { hasTrait, setOf } from "../../../shell/programs";

/** The prefix of the identity that is given to a "file not found" error. */
export const ABSENT = "\0absent ";

const FILE = /^(?![a-z]+:\/\/|-)[^\s=@();]*(?:\.[A-Za-z]\w{0,7}|[/\\][^\s=@();]*)$/;
const FOLDER_OPTIONS = setOf("-C --cwd --prefix --directory");
/** A branch, an image or a repository. */
const SLASHED_NAME = /^[\w-]+(?:\/[\w:-]+)+$/;
/** File names so common that only their folder tells two such files apart. */
const IN_EVERY_FOLDER = setOf("index readme package __init__ mod page route skill claude agents changelog");
const NOT_THERE = [
  "no such file",
  "enoent",
  "file does not exist",
  "path does not exist",
  "directory does not exist",
  "file not found",
  "path not found",
  "directory not found",
  "cannot find the file",
  "cannot find the path",
  "cannot find path",
];
const NOT_ALLOWED = ["permission denied", "eacces", "operation not permitted", "eperm:", "access is denied"];
const REFUSED = [
  "connection refused",
  "connection_refused",
  "econnrefused",
  "failed to connect to",
  "could not connect to",
  "actively refused",
  "unable to connect to",
  "couldn't connect to",
];
const PORT_TAKEN = ["address already in use", "eaddrinuse"];
/** Errors that every program words in its own way, and that are the same whatever was asked for. */
const SYSTEM_ERRORS = [
  REFUSED,
  ["resolve host", " enotfound", "eai_again", "name or service not known", "in name resolution", "name_not_resolved"],
  ["no space left", "enospc"],
  ["read-only file system", "erofs"],
  PORT_TAKEN,
  ["certificate verify failed", "self-signed certificate", "self signed certificate", "unable to get local issuer"],
];

/** The arguments of a call, parted into the files that it works on and the rest. */
export function argumentsOf(call: Call, { main, commands }: Intent): { files: string[]; others: string[] } {
  const words =
    call.tool === "shell"
      ? [...commands.filter((command) => hasTrait(command, "moves")), ...main].flatMap((command) =>
          command.args.map((arg, i, args) =>
            hasTrait(command, "moves") || FOLDER_OPTIONS.has(args[i - 1] ?? "") ? `${arg}/` : arg,
          ),
        )
      : targetOf(call).split(/["{}]+/);
  const takesNames = main.some((command) => hasTrait(command, "takesNames"));
  // A selector such as `button.save` only looks like a file.
  if (call.tool === "other" && /click|selector|locator/i.test(call.name + (words[1] ?? "")))
    return { files: [], others: words };
  const isFile = (word: string): boolean =>
    call.tool === "read" ||
    call.tool === "edit" ||
    (word.length < 300 && FILE.test(word) && !(takesNames && SLASHED_NAME.test(word)));
  return { files: words.filter(isFile), others: words.filter((word) => !isFile(word)) };
}

function baseOf(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean)?.toLowerCase() ?? path;
}

/**
 * The part of a path that stays the same while an agent guesses at its folder, extension or trailing number. `a1.txt`
 * and `a2.txt` remain different files.
 */
function stemOf(path: string): string {
  const base = baseOf(path);
  const dot = base.lastIndexOf(".");
  const stem = dot > 0 ? base.slice(0, dot) : base.replace(/[-_]?\d+$/, "");
  return IN_EVERY_FOLDER.has(stem) ? `${path.toLowerCase().split(/[/\\]/).at(-2) ?? ""}/${stem}` : stem;
}

function pathIn(line: string): string | undefined {
  const quoted = [...line.matchAll(/(?<!\w)['"`‘]([^'"`’]+)['"’](?!:)|(?<!\w)['"`‘]([^'"`’]+)['"’]: [a-z[]/g)].at(-1);
  return (
    quoted?.[1] ??
    quoted?.[2] ??
    /(\S+): (?:no such|permission|operation)/.exec(line)?.[1] ??
    /: (\S*[/.]\w\S*)$/.exec(line)?.[1]
  );
}

/** `line` is in lower case. */
export function isAboutPort(line: string): boolean {
  return [...REFUSED, ...PORT_TAKEN].some((wording) => line.includes(wording));
}

/** One name for an error of the system, whichever program or tool reports it. `line` is in lower case. */
export function systemError(line: string, files: string[]): string | undefined {
  const says = (wordings: string[]): boolean => wordings.some((wording) => line.includes(wording));
  const absent = says(NOT_THERE);
  if (absent || says(NOT_ALLOWED)) {
    const path = pathIn(line) ?? files.at(-1);
    return path === undefined ? undefined : absent ? ABSENT + stemOf(path) : `barred ${baseOf(path)}`;
  }
  const index = SYSTEM_ERRORS.findIndex(says);
  return index < 0 ? undefined : `wall ${index}`;
}

/**
 * The site and HTTP status with which a web tool was refused, so that refusals by different sites are different errors.
 */
export function refusingSite({ tool, input }: Call, line: string): string | undefined {
  const status = tool === "shell" ? undefined : /\b[45]\d\d\b/.exec(line)?.[0];
  const host = status && /https?:\/\/([\w.-]+)/.exec(input.slice(0, 400))?.[1];
  return host && `${host} ${status}`;
}

/** Masks the arguments that an error repeats, so that "no target a" and "no target b" are one error. */
export function withoutEchoes(line: string, others: string[]): string {
  const echoes = new Set(
    others.flatMap((word) => [word, ...word.split(/[=@]+/)]).flatMap((word) => [word, word.replace(/^-+/, "")]),
  );
  const masked = line.replace(/[^\s'"`‘’“”()[\],;]+/g, (word) => {
    const bare = word.replace(/[.:?!]+$/, "");
    return bare !== "" && echoes.has(bare) && !isProse(bare, line) ? "*" : word;
  });
  // An argument may also come back as a part of an address or a path.
  return others
    .filter((word) => word.length >= 5 && !/^[a-z]+$/.test(word))
    .reduce((text, word) => text.replaceAll(word, "*"), masked);
}

/**
 * Whether a word belongs to the message itself, like "install" in "failed to install it", and so must not be masked.
 */
function isProse(word: string, line: string): boolean {
  return (
    /^(?:install|build|test|run|push|pull|get|add|start)$/.test(word) &&
    !/['"`‘]/.test(line.charAt(line.indexOf(word) - 1))
  );
}
