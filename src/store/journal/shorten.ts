import { appendFileSync, fstatSync, readSync, renameSync, statSync } from "node:fs";
import { isBusy, sleep } from "../../system/disk/busy";
import { createFile, newId, removeFile, replaceFile } from "../../system/files";
import { withFile } from "./journal";
import { toStored } from "./stored-names";

/** How long to wait for a writer that opened the old file just before it was replaced. */
const STRAGGLER_MS = 50;

function bytesOf(fd: number, from: number, to: number): Buffer {
  const buffer = Buffer.alloc(Math.max(0, to - from));
  return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, from));
}

/** Replaces the file, then copies over what others have appended to the old one after `end`, which `fd` still shows. */
function replaceOpen(file: string, content: Buffer, fd: number, end: number): void {
  replaceFile(file, content);
  sleep(STRAGGLER_MS);
  const late = bytesOf(fd, end, fstatSync(fd).size);
  if (late.includes(10)) appendFileSync(file, late.subarray(0, late.lastIndexOf(10) + 1));
}

/** Replaces the file on Windows, which refuses while anyone has it open. A file in use is left for the next time. */
function replaceClosed(file: string, content: Buffer, size: number): void {
  const draft = `${file}.${newId()}.tmp`;
  try {
    createFile(draft, content);
    if (statSync(file).size === size) renameSync(draft, file);
  } catch (error) {
    if (!isBusy(error)) throw error;
  } finally {
    removeFile(draft);
  }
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
  const replaceLater = withFile(file, (fd, size) => {
    if (size <= keep) return undefined;
    const tail = bytesOf(fd, size - keep, size);
    const whole = tail.lastIndexOf(10) + 1;
    const end = size - keep + whole;
    if (end !== (described ?? end)) return undefined;
    const content = Buffer.concat([lines(before), tail.subarray(tail.indexOf(10) + 1, whole), lines(after)]);
    if (process.platform === "win32") return () => replaceClosed(file, content, size);
    replaceOpen(file, content, fd, end);
    return undefined;
  });
  replaceLater?.();
}
