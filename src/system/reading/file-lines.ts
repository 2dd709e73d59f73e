import { closeSync, openSync, readSync } from "node:fs";
import { decoderFor, NOT_UTF8, type Flaw } from "./decode";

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

/** Calls `onInvalid` at the first bytes that are not valid, and reads on: one torn write must not cost a whole log. */
function* decoded(chunks: Iterable<Uint8Array>, onInvalid: () => void): Generator<string> {
  let decoder;
  for (const chunk of chunks) {
    decoder ??= decoderFor(chunk, { fatal: true });
    let text;
    try {
      text = decoder.decode(chunk, { stream: true });
    } catch {
      onInvalid();
      decoder = new TextDecoder(decoder.encoding);
      text = decoder.decode(chunk, { stream: true });
    }
    yield text;
  }
}

export function fileLines(file: string, onFlaw?: (flaw: Flaw) => void): Generator<FileLine> {
  return linesOf(byteChunks(file), onFlaw);
}

/** The lines that are not blank, one at a time, without a BOM or a carriage return. */
export function* linesOf(chunks: Iterable<Uint8Array>, onFlaw?: (flaw: Flaw) => void): Generator<FileLine> {
  let number = 0;
  let begun = "";
  const flaws: string[] = [];
  for (const chunk of decoded(chunks, () => flaws.push(NOT_UTF8))) {
    const parts = chunk.split("\n");
    for (const message of flaws.splice(0))
      onFlaw?.({ line: number + 1 + parts.findIndex((part) => part.includes("\uFFFD")), message });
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
