import parse from "shell-quote/parse";

/** PowerShell and cmd are read as one dialect, since an agent's tool seldom says which of them it runs. */
export type Dialect = "posix" | "windows";
type Token = ReturnType<typeof parse<string>>[number];

const MAX_LENGTH = 8000;
const MAX_LENGTH_WITH_HEREDOCS = 64_000;
const HEREDOC = /<<-?\s*(["']?)(\w{1,40})\1([^\n]{0,500})\n([^]*?)(?:\n[ \t]*\2(?=[ \t\r]*(?:\n|$))|$)/g;
const HERE_STRING = /@(["'])\r?\n[^]*?(?:\n\1@|$)/g;
/** shell-quote reads a newline as a space and lets a comment run to the very end, so both are settled first. */
const POSIX_PART = /'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|(?<!\S)#[^\n]*|[\n`]/g;
const WINDOWS_PART = /'[^']*'|"(?:`[^]|[^"`])*"|[`^]\r?\n|`.|\$\{[^}]*\}|(?<!\S)#[^\n]*|\*(?=>)|[\n{}]/g;
const QUOTED = /'[^']*'|"[^"]*"/g;
/** A path that begins with a drive, a dot, the home or a variable. */
const WINDOWS_PATH = /(?:^|[\s"'=>])(?:[A-Za-z]:|\.\.?|~|%\w+%|\$\{?(?:HOME|env:\w+)\}?)\\[\w.]{2}/;
/** Outside quotes: a cmdlet, a variable, a program's extension, or a backslash between names. */
const WINDOWS_WORD =
  /(?:^|[\s;|({])(?:[A-Z][a-z]+(?:To|From|Each)?-[A-Z][a-z]\w+(?:[\s;|)]|$)|(?:get|set|new|remove|test)-(?:item|content|childitem|path|command)\b|\$\w+ = )|\$env:|\.(?:exe|cmd|bat|ps1)\b|\w\\\.?\w\w|> ?(?:nul|\$null)\b/;

function withoutHeredocs(text: string): string {
  return text.includes("<<") ? text.replace(HEREDOC, "$3") : text;
}

/** Puts a word in the place of each here-document, so that it stays with its command. `texts` has what each word stands for. */
export function namingHeredocs(line: string): { script: string; texts: Map<string, string> } {
  const texts = new Map<string, string>();
  const script = line.slice(0, MAX_LENGTH_WITH_HEREDOCS).replace(HEREDOC, (...groups: string[]) => {
    const [, , , restOfLine = "", text = ""] = groups;
    const word = `here-document-${texts.size}`;
    texts.set(word, text);
    return ` ${word}${restOfLine}`;
  });
  return { script, texts };
}

export function dialectOf(line: string): Dialect {
  const script = withoutHeredocs(line.slice(0, MAX_LENGTH));
  return WINDOWS_PATH.test(script) || WINDOWS_WORD.test(script.replace(QUOTED, "")) ? "windows" : "posix";
}

function flatPosix(part: string): string {
  if (part === "\n" || part === "`") return " ; ";
  return part === "\\\n" || part.startsWith("#") ? " " : part;
}

function flatWindows(part: string): string {
  if (part === "\n" || part === "{" || part === "}") return " ; ";
  return part === "*" || part.startsWith("#") || part.endsWith("\n") ? " " : part;
}

/** The words and operators of a command line. It never fails: what it cannot parse it splits at spaces. */
export function tokensOf(line: string, dialect: Dialect): Token[] {
  const script = withoutHeredocs(line.slice(0, MAX_LENGTH_WITH_HEREDOCS));
  if (dialect === "posix") return parsed(script.slice(0, MAX_LENGTH).replace(POSIX_PART, flatPosix));
  const flat = script.replace(HERE_STRING, "''").slice(0, MAX_LENGTH).replace(WINDOWS_PART, flatWindows);
  // A backslash is plain text there, and the backtick escapes.
  return parsed(
    flat.replace(/'[^']*'|"(?:`[^]|[^"`])*"|`.|\\/g, (part) =>
      part.startsWith("'") ? part : part.replaceAll("\\", "\\\\").replace(/`(.)/g, "\\$1"),
    ),
  );
}

function parsed(flat: string): Token[] {
  try {
    return parse(flat, (variable) => `$${variable}`);
  } catch {
    return flat.split(/\s+/);
  }
}
