import parse from "shell-quote/parse";

/** One program with its arguments, out of a command line. */
export interface ShellCommand {
  /** Without its folder, and without wrappers such as `sudo` or `env A=1`. */
  program: string;
  args: string[];
  /** Its output is redirected into a file. */
  writes: boolean;
  /** The operator that follows it, such as `&&`, `|` or `;`. */
  next?: string | undefined;
}

const MAX_LENGTH = 8000;
const MAX_LENGTH_WITH_HEREDOCS = 64_000;
const HEREDOC = /<<-?\s*(["']?)(\w{1,40})\1([^\n]{0,500})\n[^]*?(?:\n[ \t]*\2(?=[ \t\r]*(?:\n|$))|$)/g;
/** shell-quote reads a newline as a space and lets a comment run to the very end, so both are settled first. */
const QUOTED_OR_BREAK = /'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|(?<!\S)#[^\n]*|[\n`]/g;
const WRAPPERS = new Set(
  "sudo env time timeout nohup nice exec command npx xargs if then do else elif while until ! {".split(" "),
);
const SHELLS = new Set(["sh", "bash", "zsh", "dash"]);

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

function commandOf(words: string[], writes: boolean, next?: string): ShellCommand[] {
  if (words[0] === "command" && words[1] === "-v") return [{ program: "which", args: words.slice(2), writes, next }];
  const start = words.findIndex((word) => !WRAPPERS.has(word) && !/^(?:\w+=|-|\d+[smh]?$|\$$)/.test(word));
  if (start < 0) return writes ? [{ program: "", args: [], writes, next }] : [];
  const [path = "", ...args] = words.slice(start);
  const program = path.slice(path.lastIndexOf("/") + 1);
  const script = SHELLS.has(program) && /^-\w*c$/.test(args[0] ?? "") ? args[1] : undefined;
  if (script === undefined) return [{ program, args, writes, next }];
  return commandsOf(script).map((inner) => ({ ...inner, writes: writes || inner.writes, next: inner.next ?? next }));
}

/** The programs that a command line runs, in order. It never fails: what it cannot parse it splits at spaces. */
export function commandsOf(line: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let words: string[] = [];
  let writes = false;
  let redirect: string | undefined;
  for (const token of tokensOf(line)) {
    if (typeof token !== "string" && "comment" in token) continue;
    if (typeof token === "string" || token.op === "glob") {
      const word = typeof token === "string" ? token : token.pattern;
      if (redirect === undefined) words.push(word);
      else if (/^&?>[>|]?$/.test(redirect) && !word.startsWith("/dev/")) writes = true;
      redirect = undefined;
    } else if (/[<>]/.test(token.op) && !token.op.endsWith("(")) {
      if (/^[012]$/.test(words.at(-1) ?? "")) words.pop();
      redirect = token.op;
    } else {
      commands.push(...commandOf(words, writes, token.op));
      words = [];
      writes = false;
    }
  }
  return [...commands, ...commandOf(words, writes)];
}
