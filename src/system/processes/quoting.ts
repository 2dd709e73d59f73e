/** One word of a POSIX command line. */
export function shellQuote(word: string): string {
  return /^[\w/.:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** PowerShell takes curly quotes for straight ones too. */
export function powerShellQuote(word: string): string {
  return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/** A path as an argument that PowerShell, cmd and Git Bash all take. One with a `$` is of no use in cmd. */
export function windowsPathWord(path: string): string {
  const forward = path.replaceAll("\\", "/");
  return /[$`\u201c-\u201e]/.test(forward) ? powerShellQuote(forward) : `"${forward}"`;
}
