import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const FIRST_CHUNK = 1 << 14;
/** What a hook reads of a transcript at most, whatever it is looking for. */
const HOOK_BYTES = 1 << 23;

function open(file: string | undefined): number | undefined {
  try {
    return file ? openSync(file, "r") : undefined;
  } catch {
    return undefined;
  }
}

/** The lines within a file's last `limit` bytes, the last first, read as they are asked for. None if it cannot be opened. */
export function* linesFromEnd(file: string | undefined, limit = HOOK_BYTES): Generator<string> {
  const fd = open(file);
  if (fd === undefined) return;
  try {
    const stats = fstatSync(fd);
    let end = stats.isFile() ? stats.size : 0;
    const floor = Math.max(0, end - limit);
    for (let size = FIRST_CHUNK; end > floor;) {
      const start = Math.max(floor, end - size);
      const buffer = Buffer.allocUnsafe(end - start);
      let rest = readSync(fd, buffer, 0, buffer.length, start);
      if (rest < buffer.length) return;
      for (let cut; rest > 0 && (cut = buffer.lastIndexOf(10, rest - 1)) >= 0; rest = cut) {
        if (rest > cut + 1) yield buffer.toString("utf8", cut + 1, rest);
      }
      if (start === 0 && rest > 0) yield buffer.toString("utf8", 0, rest);
      if (start === floor) return;
      if (rest === buffer.length) size *= 4;
      end = start + rest;
    }
  } finally {
    closeSync(fd);
  }
}
