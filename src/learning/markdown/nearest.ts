import { closest, distance } from "fastest-levenshtein";

/** The choice of which a word is most likely a misspelling. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const lower = choices.map((choice) => choice.toLowerCase());
  const best = choices.length > 0 ? closest(word.toLowerCase(), lower) : "";
  return distance(word.toLowerCase(), best) < (word.length < 5 ? 2 : 3) ? choices[lower.indexOf(best)] : undefined;
}
