import { readSync, writeSync } from "node:fs";
import { sleep } from "../system/disk/busy";
import { decode } from "../system/reading/decode";
import { errorCode } from "../system/files";
import { MAX_PAYLOAD_BYTES, MEGABYTE } from "../system/limits";

// Straight on the descriptors: setting up process.stdin and process.stdout would cost a hook several milliseconds.

const DRAINED_BYTES = 8 * MAX_PAYLOAD_BYTES;

/** A parent may hand us a pipe that does not block, and then "not yet" comes as an error. */
function whenReady(operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      sleep(2);
    }
  }
}

/** Past the limit it reads on for a while, since a writer whose pipe is closed may take that for our failure. */
export function readInput(): string {
  const chunks: Buffer[] = [];
  let total = 0;
  while (total < DRAINED_BYTES) {
    const chunk = Buffer.allocUnsafe(65_536);
    const size = whenReady(() => readSync(0, chunk));
    if (size === 0) break;
    total += size;
    if (total <= MAX_PAYLOAD_BYTES) chunks.push(chunk.subarray(0, size));
  }
  if (total > MAX_PAYLOAD_BYTES) throw new Error(`the input is over the limit of ${MAX_PAYLOAD_BYTES / MEGABYTE} MB`);
  return decode(Buffer.concat(chunks));
}

export function writeOutput(text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(1, bytes, done));
}
