import { constants, closeSync, openSync, readlinkSync, writeSync } from "node:fs";
import { ENDED_BY_STOP } from "../../store/installation/launcher";

/**
 * `claude -p` has no spinner to say why it waits, and starts its hooks without a terminal. On Linux, its own can be
 * reached all the same. Anything but a terminal is left alone, since a program may be reading it.
 */
export function tellTerminalOf(pid: number, notice: string): void {
  try {
    const device = readlinkSync(`/proc/${pid}/fd/2`);
    if (!/^\/dev\/(?:pts\/|tty)\d+$/.test(device)) return;
    const fd = openSync(device, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
    writeSync(fd, `${notice}\n`);
    closeSync(fd);
  } catch {
    // Whoever attends is told in any case.
  }
}

/** `claude -p` prints nothing when a hook ends its turn, but it does pass on the complaint of a failing `SessionEnd` hook. */
export function tellCaller(notice: string): void {
  writeSync(2, notice);
  process.exitCode = ENDED_BY_STOP;
}
