import { delimiter, isAbsolute } from "node:path";
import which from "which";
import { exec, execFile } from "node:child_process";

/** Where a name leads on PATH. The program is only looked for, never run. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  // A relative entry would make the answer depend on where we are run.
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const path = folders.join(delimiter);
  return (path && which.sync(name, { path, pathExt: env.PATHEXT, nothrow: true })) || undefined;
}

const TIMEOUT_MS = 30_000;

interface RunOptions {
  /** By default /bin/sh, or cmd.exe on Windows. */
  shell?: string | undefined;
  env: NodeJS.ProcessEnv;
  input?: string;
}

/** Runs a command line. `complaint` is its stderr, or else the reason why it failed. */
export function runLine(
  line: string,
  { shell, env, input }: RunOptions,
): Promise<{ stdout: string; complaint: string }> {
  return new Promise((settle) => {
    const options = { env, timeout: TIMEOUT_MS, windowsHide: true };
    const finish = (error: Error | null, stdout: string, stderr: string): void =>
      settle({ stdout, complaint: stderr || (error?.message ?? "") });
    // The agents start PowerShell without the user's profile, and `exec` would load it.
    const child =
      shell && /(?:pwsh|powershell)(?:\.exe)?$/i.test(shell)
        ? execFile(shell, ["-NoProfile", "-NonInteractive", "-Command", line], options, finish)
        : exec(line, { ...options, shell }, finish);
    // A program that has failed reads no input, and its complaint says more than the broken pipe does.
    child.stdin?.on("error", () => undefined).end(input);
  });
}
