import { appendFileSync, fstatSync, readSync } from "node:fs";
import { replaceFile } from "../../system/files";
import { withFile } from "./journal";
import { toStored } from "./stored-names";

/** A writer that had opened the old file has written to it by then. */
const STRAGGLER_MS = 50;

function bytesOf(fd: number, from: number, to: number): Buffer {
  const buffer = Buffer.alloc(Math.max(0, to - from));
  return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, from));
}

export interface Cut {
  /** How many of the last bytes stay. */
  keep: number;
  /** Records to put before and after them. */
  before?: object[];
  after?: object[];
  /** The size of the file that those records describe. If it has grown since, it is left for the next time. */
  size?: number;
}

/** Drops the older lines of a log that others may be appending to, without a lock and without losing what they add. */
export function shorten(file: string, { keep, before = [], after = [], size: described }: Cut): void {
  const lines = (records: object[]): Buffer =>
    Buffer.from(records.map((one) => `${JSON.stringify(toStored(one))}\n`).join(""));
  withFile(file, (fd, size) => {
    if (size <= keep) return;
    const tail = bytesOf(fd, size - keep, size);
    const whole = tail.lastIndexOf(10) + 1;
    const end = size - keep + whole;
    if (end !== (described ?? end)) return;
    replaceFile(file, Buffer.concat([lines(before), tail.subarray(tail.indexOf(10) + 1, whole), lines(after)]));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, STRAGGLER_MS);
    const late = bytesOf(fd, end, fstatSync(fd).size);
    if (late.includes(10)) appendFileSync(file, late.subarray(0, late.lastIndexOf(10) + 1));
  });
}
