import { exec, execFile } from "node:child_process";

const TIMEOUT_MS = 30_000;

interface Options {
  /** By default /bin/sh, or cmd.exe on Windows. */
  shell?: string | undefined;
  env: NodeJS.ProcessEnv;
  input?: string;
}

/** Runs a command line. `complaint` is its stderr, or else the reason why it failed. */
export function runLine(line: string, { shell, env, input }: Options): Promise<{ stdout: string; complaint: string }> {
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
