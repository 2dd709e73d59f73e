import { constants, closeSync, openSync, readFileSync, readlinkSync, statSync, writeSync } from "node:fs";
import { ENDED_BY_STOP } from "../../store/installation/launcher";

// `claude -p` says nothing of a stop, and starts its hooks without a terminal. On Linux, its stderr can be reached.

const NO_CRASH = "This is no crash. Claude Code shows a hook's message only under this heading.";

function stderrOf(pid: number): string {
  return `/proc/${pid}/fd/2`;
}

function isTerminal(pid: number): boolean {
  return /^\/dev\/(?:pts\/|tty)\d+$/.test(readlinkSync(stderrOf(pid)));
}

/** A socket cannot be opened, and in a file that is not appended to, the next writer would overwrite our line. */
function keepsOurLine(pid: number): boolean {
  const stats = statSync(stderrOf(pid));
  if (!stats.isFile()) return stats.isFIFO() || stats.isCharacterDevice();
  const [, flags = "0"] = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/fdinfo/2`, "utf8")) ?? [];
  return (parseInt(flags, 8) & constants.O_APPEND) !== 0;
}

/** Returns whether the line was written. */
function writeToStderr(pid: number, line: string, isFit: (pid: number) => boolean): boolean {
  try {
    if (!isFit(pid)) return false;
    const fd = openSync(
      stderrOf(pid),
      constants.O_WRONLY | constants.O_APPEND | constants.O_NOCTTY | constants.O_NONBLOCK,
    );
    writeSync(fd, `${line}\n`);
    closeSync(fd);
    return true;
  } catch {
    // Only Linux has /proc.
    return false;
  }
}

/** Says why the agent waits. Anything but a terminal is left alone, since whoever attends is told in any case. */
export function tellTerminalOf(pid: number, notice: string): void {
  writeToStderr(pid, notice, isTerminal);
}

/** Says why the run has ended. Where its stderr is out of reach, `claude -p` passes on the words of a failing `SessionEnd` hook. */
export function tellCaller(pid: number | undefined, notice: string): void {
  if (pid !== undefined && writeToStderr(pid, notice, keepsOurLine)) return;
  writeSync(2, `${NO_CRASH}\n${notice}`);
  process.exitCode = ENDED_BY_STOP;
}
