import { closeSync, openSync, readSync } from "node:fs";
import { decoderFor } from "./decode";

/** Small enough for V8 to collect as soon as it has been read. */
const CHUNK = 1 << 15;

export interface FileLine {
  text: string;
  /** Counted from 1. */
  number: number;
  /** No line end follows it, so its writer may have been cut off. */
  unfinished: boolean;
}

/** A file's or pipe's bytes in pieces, each of which is good only until the next is asked for. */
export function* byteChunks(file: string): Generator<Uint8Array> {
  const fd = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(CHUNK);
    for (let size; (size = readSync(fd, buffer)) > 0;) yield buffer.subarray(0, size);
  } finally {
    closeSync(fd);
  }
}

function* decoded(chunks: Iterable<Uint8Array>): Generator<string> {
  let decoder;
  for (const chunk of chunks) yield (decoder ??= decoderFor(chunk)).decode(chunk, { stream: true });
  yield decoder?.decode() ?? "";
}

export function fileLines(file: string): Generator<FileLine> {
  return linesOf(byteChunks(file));
}

/** The lines that are not blank, one at a time, without a BOM or a carriage return. */
export function* linesOf(chunks: Iterable<Uint8Array>): Generator<FileLine> {
  let number = 0;
  let begun = "";
  for (const chunk of decoded(chunks)) {
    const parts = chunk.split("\n");
    const rest = parts.pop() ?? "";
    for (const part of parts) {
      const text = (begun + part).trim();
      begun = "";
      number++;
      if (text) yield { text, number, unfinished: false };
    }
    begun += rest;
  }
  if (begun.trim()) yield { text: begun.trim(), number: number + 1, unfinished: true };
}
