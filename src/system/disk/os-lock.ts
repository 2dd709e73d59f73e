import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { sleep } from "./busy";
import { errorCode, withFolder } from "../files";
import { UserError } from "../user-error";
import { t } from "../../text/l10n";

// The lock that Hermes takes: flock(2), which Node lacks. It belongs to the open file, so a child can take it for us,
// and it ends when we close the file or are killed.

const WAIT_MS = 20_000;
const LOCKERS = [
  ["flock", "3"],
  ["python3", "-c", "import fcntl; fcntl.flock(3, fcntl.LOCK_EX)"],
  ["perl", "-e", "open(F, '>>&=3') and flock(F, 2) or die"],
];
/** macOS locks as it opens (O_EXLOCK), and Windows can open a file for one process alone. */
const ON_OPENING: Partial<Record<NodeJS.Platform, number>> = { darwin: 0x20 | constants.O_NONBLOCK, win32: 0x10000000 };

function busy(file: string): UserError {
  return new UserError(
    t("another program has held {file} for {count} s; try again when it has finished", { file, count: WAIT_MS / 1000 }),
  );
}

function open(file: string, flags: number): number {
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline;) {
    try {
      return withFolder(file, () => openSync(file, constants.O_RDWR | constants.O_CREAT | flags, 0o600));
    } catch (error) {
      if (errorCode(error) !== "EAGAIN" && errorCode(error) !== "EBUSY") throw error;
      sleep(50);
    }
  }
  throw busy(file);
}

function lockThroughChild(file: string, fd: number): void {
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
  for (const [program = "", ...args] of LOCKERS) {
    const { status, error } = spawnSync(program, args, {
      stdio: ["ignore", "ignore", "ignore", fd],
      timeout: WAIT_MS,
      env,
    });
    if (status === 0) return;
    if (errorCode(error) === "ETIMEDOUT") throw busy(file);
  }
  throw new UserError(t("{file} cannot be locked: that takes flock, python3 or perl", { file }));
}

export function withOsLock<T>(file: string, work: () => T): T {
  const flags = ON_OPENING[process.platform];
  const fd = open(file, flags ?? 0);
  try {
    if (flags === undefined) lockThroughChild(file, fd);
    return work();
  } finally {
    closeSync(fd);
  }
}
