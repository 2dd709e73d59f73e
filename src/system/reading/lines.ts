import { readSync } from "node:fs";

const CHUNK = 1 << 18;
/** No line of ours is this long, so one that is has been damaged, and is passed over in pieces. */
const MAX_CHUNK = 1 << 24;

/**
 * Calls `visit` for each whole line between two offsets of an open file, and returns where the last of them ended.
 * What follows that is a line still being written, or one whose writer was killed.
 */
export function readLines(fd: number, from: number, to: number, visit: (line: string) => void): number {
  let done = from;
  let size = CHUNK;
  while (done < to) {
    const buffer = Buffer.allocUnsafe(Math.min(size, to - done));
    const read = readSync(fd, buffer, 0, buffer.length, done);
    const end = read === 0 ? -1 : buffer.lastIndexOf(10, read - 1);
    if (end < 0) {
      if (read < size) break;
      if (size < MAX_CHUNK) size *= 2;
      else done += read;
      continue;
    }
    for (const line of buffer.toString("utf8", 0, end).split("\n")) if (line) visit(line);
    done += end + 1;
  }
  return done;
}
