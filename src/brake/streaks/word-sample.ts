import { fingerprint } from "../../text/fingerprint";

const KEPT = 24;
/** The share of the shorter call's words that the other must have too. */
const ALIKE = 0.7;

/** A sample of a text's words, a byte for each: enough to compare two texts, and too little to read one. */
export function sampleWords(text: string): string {
  const words = new Set(
    text
      .toLowerCase()
      .replace(/\d+/g, "0")
      .match(/[\w\u00c0-\uffff]+/g),
  );
  const hashes = [...words].map((word) => fingerprint(word).slice(9, 14)).sort();
  return hashes
    .slice(0, KEPT)
    .map((hash) => hash.slice(-2))
    .join("");
}

/** Whether one call is a small tweak of the other. */
export function areAlike(one: string | undefined, other: string | undefined, share = ALIKE): boolean {
  const a = new Set(one?.match(/../g));
  const b = new Set(other?.match(/../g));
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared > 0 && shared >= share * Math.min(a.size, b.size) && shared >= Math.max(a.size, b.size) / 3;
}
