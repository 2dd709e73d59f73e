import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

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
    // Windows PowerShell saves redirected output as UTF-16.
    const mark = size >= 2 ? buffer.readUInt16BE(0) : 0;
    const decoder = new StringDecoder(mark === 0xfffe || mark === 0xfeff ? "utf16le" : "utf8");
    for (; size > 0; size = readSync(fd, buffer)) {
      if (mark === 0xfeff) buffer.subarray(0, size - (size % 2)).swap16();
      yield decoder.write(buffer.subarray(0, size));
    }
    yield decoder.end();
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
