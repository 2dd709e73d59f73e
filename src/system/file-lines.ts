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

function* chunksOf(file: string): Generator<string> {
  const fd = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(CHUNK);
    let size = readSync(fd, buffer);
    const decoder = decoderFor(buffer.subarray(0, size));
    for (; size > 0; size = readSync(fd, buffer)) yield decoder.decode(buffer.subarray(0, size), { stream: true });
    yield decoder.decode();
  } finally {
    closeSync(fd);
  }
}

/** The lines of a file or pipe that are not blank, one at a time, without a BOM or a carriage return. */
export function* fileLines(file: string): Generator<FileLine> {
  let number = 0;
  let begun = "";
  for (const chunk of chunksOf(file)) {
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
