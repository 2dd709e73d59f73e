import parse from "shell-quote/parse";
import { hasTrait } from "./programs";

/** One program with its arguments, out of a command line. */
export interface ShellCommand {
  /** Without its folder, and without wrappers such as `sudo` or `env A=1`. */
  program: string;
  args: string[];
  /** The files into which its output is redirected. */
  redirects: string[];
  /** The operator that follows it, such as `&&`, `|` or `;`. */
  next?: string | undefined;
}

const MAX_LENGTH = 8000;
const MAX_LENGTH_WITH_HEREDOCS = 64_000;
const HEREDOC = /<<-?\s*(["']?)(\w{1,40})\1([^\n]{0,500})\n[^]*?(?:\n[ \t]*\2(?=[ \t\r]*(?:\n|$))|$)/g;
/** shell-quote reads a newline as a space and lets a comment run to the very end, so both are settled first. */
const QUOTED_OR_BREAK = /'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|(?<!\S)#[^\n]*|[\n`]/g;

function tokensOf(line: string): ReturnType<typeof parse<string>> {
  const script = line.slice(0, MAX_LENGTH_WITH_HEREDOCS);
  const flat = (script.includes("<<") ? script.replace(HEREDOC, "$3") : script)
    .slice(0, MAX_LENGTH)
    .replace(QUOTED_OR_BREAK, (match) => {
      if (match === "\n" || match === "`") return " ; ";
      return match === "\\\n" || match.startsWith("#") ? " " : match;
    });
  try {
    return parse(flat, (variable) => `$${variable}`);
  } catch {
    return flat.split(/\s+/);
  }
}

function commandOf(words: string[], redirects: string[], next?: string): ShellCommand[] {
  if (words[0] === "command" && words[1] === "-v") return [{ program: "which", args: words.slice(2), redirects, next }];
  const start = words.findIndex(
    (word) => !hasTrait({ program: word }, "wraps") && !/^(?:\w+=|-|\d+[smh]?$|\$$)/.test(word),
  );
  if (start < 0) return redirects.length > 0 ? [{ program: "", args: [], redirects, next }] : [];
  const [path = "", ...args] = words.slice(start);
  const program = path.slice(path.lastIndexOf("/") + 1);
  const script = hasTrait({ program }, "isShell") && /^-\w*c$/.test(args[0] ?? "") ? args[1] : undefined;
  if (script === undefined) return [{ program, args, redirects, next }];
  return commandsOf(script).map((inner) => ({
    ...inner,
    redirects: [...redirects, ...inner.redirects],
    next: inner.next ?? next,
  }));
}

/** The programs that a command line runs, in order. It never fails: what it cannot parse it splits at spaces. */
export function commandsOf(line: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let words: string[] = [];
  let redirects: string[] = [];
  let redirect: string | undefined;
  for (const token of tokensOf(line)) {
    if (typeof token !== "string" && "comment" in token) continue;
    if (typeof token === "string" || token.op === "glob") {
      const word = typeof token === "string" ? token : token.pattern;
      if (redirect === undefined) words.push(word);
      else if (/^&?>[>|]?$/.test(redirect) && !word.startsWith("/dev/")) redirects.push(word);
      redirect = undefined;
    } else if (/[<>]/.test(token.op) && !token.op.endsWith("(")) {
      if (/^[012]$/.test(words.at(-1) ?? "")) words.pop();
      redirect = token.op;
    } else {
      commands.push(...commandOf(words, redirects, token.op));
      words = [];
      redirects = [];
    }
  }
  return [...commands, ...commandOf(words, redirects)];
}
