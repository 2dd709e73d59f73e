import { closeSync, openSync, readSync } from "node:fs";
import { decoderFor, notUtf8, type Flaw } from "./decode";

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

/** Whether the decoder put U+FFFD in place of invalid bytes. One at the start may have begun in the chunk before. */
function isFlawed(chunk: Uint8Array, text: string): boolean {
  return text.includes("\uFFFD", 1) && !Buffer.from(chunk).includes("\uFFFD");
}

export function fileLines(file: string, onFlaw?: (flaw: Flaw) => void): Generator<FileLine> {
  return linesOf(byteChunks(file), onFlaw);
}

/** The lines that are not blank, one at a time, without a BOM or a carriage return. */
export function* linesOf(chunks: Iterable<Uint8Array>, onFlaw?: (flaw: Flaw) => void): Generator<FileLine> {
  let number = 0;
  let begun = "";
  let decoder;
  for (const chunk of chunks) {
    decoder ??= decoderFor(chunk);
    const decoded = decoder.decode(chunk, { stream: true });
    const parts = decoded.split("\n");
    // Only the first flaw is reported, and reading goes on: one torn write must not cost a whole log.
    if (onFlaw && decoder.encoding === "utf-8" && isFlawed(chunk, decoded)) {
      onFlaw({ line: number + 1 + parts.findIndex((part) => part.includes("\uFFFD")), message: notUtf8() });
      onFlaw = undefined;
    }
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
