import { hasTrait } from "./programs";
import { dialectOf, tokensOf, type Dialect } from "./words";

/** One program with its arguments, out of a command line. */
export interface ShellCommand {
  /** Without its folder, an extension such as `.exe`, and wrappers such as `sudo` or `env A=1`. */
  program: string;
  args: string[];
  /** The files into which its output is redirected. */
  redirects: string[];
  /** The operator that follows it, such as `&&`, `|` or `;`. */
  next?: string | undefined;
  /** A script such as `./scripts/test`, which only shares its name with a program of the system. */
  isScript?: boolean;
  /** A script's path, as it was written. */
  path?: string;
}

type Words = Pick<ShellCommand, "redirects" | "next"> & { words: string[] };

const SYSTEM_FOLDER = /^(?:|\/s?bin\/|\/(?:usr|opt|nix)\/.*|.*[/\\](?:system32|usr[/\\]bin)[/\\])$/i;
const EXTENSION = /\.(?:exe|com|cmd|bat|ps1)$/i;
const NOWHERE = /^(?:\/dev\/|nul$|\$null$)/i;

/** The command line that a shell is given to run. */
function scriptOf(program: string, args: string[]): [line: string, dialect: Dialect] | undefined {
  if (hasTrait({ program }, "isShell"))
    return /^-\w*c$/.test(args[0] ?? "") && args[1] ? [args[1], "posix"] : undefined;
  if (!hasTrait({ program }, "isWindowsShell")) return undefined;
  const option = args.findIndex((arg) => /^(?:\/{1,2}[ck]|-c(?:ommand)?)$/i.test(arg));
  if (option < 0) return undefined;
  const rest = args.slice(option + 1);
  const quoted = rest.map((word) => (rest.length > 1 && word.includes(" ") ? `"${word}"` : word));
  return [quoted.join(" "), "windows"];
}

/** cmd has no `sleep`, so it waits with `timeout /t 5` or by pinging itself. */
function isPause([first = "", ...rest]: string[]): boolean {
  const program = first.toLowerCase().replace(EXTENSION, "");
  if (program === "timeout")
    return rest.length > 0 && rest.every((word) => /^(?:\d+|\/{1,2}(?:t|nobreak))$/i.test(word));
  return program === "ping" && rest.includes("-n") && rest.some((word) => word === "127.0.0.1" || word === "localhost");
}

function commandOf({ words, ...rest }: Words): ShellCommand[] {
  if (words[0] === "command" && words[1] === "-v") return [{ program: "which", args: words.slice(2), ...rest }];
  if (isPause(words)) return [{ program: "sleep", args: words.slice(1), ...rest }];
  const start = words.findIndex(
    (word) => !hasTrait({ program: word }, "wraps") && !/^(?:\w+=|-|\d+[smh]?$|\$$)/.test(word),
  );
  if (start < 0) return rest.redirects.length > 0 ? [{ program: "", args: [], ...rest }] : [];
  const [path = "", ...args] = words.slice(start);
  const file = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  const program = EXTENSION.test(file) ? file.replace(EXTENSION, "").toLowerCase() : file;
  const isScript = !SYSTEM_FOLDER.test(path.slice(0, -file.length)) || /\.(?:cmd|bat|ps1)$/i.test(file);
  const script = scriptOf(program, args);
  if (!script) return [{ program, args, ...rest, ...(isScript && { isScript, path }) }];
  return commandsOf(...script).map((inner) => ({
    ...inner,
    redirects: [...rest.redirects, ...inner.redirects],
    next: inner.next ?? rest.next,
  }));
}

/** In PowerShell a variable at the start is assigned to or printed, unless `&` calls it. */
function withoutExpression(words: string[], called: boolean): string[] {
  const [first = "", second] = words;
  if (called || !/^(?:[$@[]|\.\w+$)/.test(first)) return words;
  if (/^\$env:/i.test(first) && (second === "=" || first.includes("="))) return ["set", ...words];
  return second === "=" ? withoutExpression(words.slice(2), false) : ["echo", ...words];
}

/** The programs that a command line runs, in order. The dialect is told from the line, unless the caller knows it. */
export function commandsOf(line: string, dialect = dialectOf(line)): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let words: string[] = [];
  let redirects: string[] = [];
  let redirect: string | undefined;
  let called = false;
  const end = (next?: string): void => {
    if (dialect === "posix") commands.push(...commandOf({ words, redirects, next }));
    else commands.push(...commandOf({ words: withoutExpression(words, called), redirects, next }));
    called = next === "&";
    words = [];
    redirects = [];
  };
  for (const token of tokensOf(line, dialect)) {
    if (typeof token !== "string" && "comment" in token) continue;
    if (typeof token === "string" || token.op === "glob") {
      const word = typeof token === "string" ? token : token.pattern;
      if (redirect === undefined) words.push(word);
      else if (/^&?>[>|]?$/.test(redirect) && !NOWHERE.test(word)) redirects.push(word);
      redirect = undefined;
    } else if (/[<>]/.test(token.op) && !token.op.endsWith("(")) {
      if (/^[012]$/.test(words.at(-1) ?? "")) words.pop();
      redirect = token.op;
    } else end(token.op);
  }
  end();
  return commands;
}
