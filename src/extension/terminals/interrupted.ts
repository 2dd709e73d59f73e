/** Ctrl+C and Ctrl+Z, in a POSIX shell. */
const STATUSES = new Set([130, 148]);
/** How the terminal, cmd.exe and Python say that they had a Ctrl+C. */
const LAST_WORDS = /(?:\^C|Terminate batch job \(Y\/N\)\?.*|^KeyboardInterrupt)$/;

/** VS Code reports every failure in PowerShell as exit 1, so there only the output tells. */
export function wasInterrupted(exitCode: number | undefined, output: string): boolean {
  if (exitCode === undefined || STATUSES.has(exitCode)) return true;
  return exitCode === 1 && LAST_WORDS.test(output.slice(output.lastIndexOf("\n") + 1));
}
