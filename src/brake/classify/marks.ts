import { fingerprint } from "../../text/fingerprint";

// A mark stands for a line or a word: enough to know it again, and too little to read it. Marks are stored back to back
// in one string. Only the first of a mark's three characters is a capital, so a search never matches across two marks.

export const MARK_LENGTH = 3;

export function markOf(text: string): string {
  const hash = parseInt(fingerprint(text).slice(6, 14), 16);
  const capital = String.fromCharCode(65 + (hash % 26));
  return capital + (Math.floor(hash / 26) % 36 ** 2).toString(36).padStart(2, "0");
}

/** The marks of the first `most` different texts. */
export function marksOf(texts: string[], most: number): string {
  return [...new Set(texts)].slice(0, most).map(markOf).join("");
}

export function splitMarks(marks = ""): string[] {
  return marks.match(/.../g) ?? [];
}

export function unknownMarks(memory: string, marks: string | undefined): string[] {
  return splitMarks(marks).filter((mark) => !memory.includes(mark));
}

/** Adds the marks that the memory lacks, and forgets the oldest beyond `most`. */
export function withMarks(memory: string, marks: string | undefined, most: number): string {
  return (memory + unknownMarks(memory, marks).join("")).slice(-most * MARK_LENGTH);
}

/** The words of a text in lower case. In scripts without spaces, each character is a word. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\u3040-\ud7ff]|[\w\u00c0-\u1fff]+/g) ?? [];
}
