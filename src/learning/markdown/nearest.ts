function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + Number(a[i] !== b[j]), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

/** The choice of which a word is most likely a misspelling. */
export function nearest(word: string, choices: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = word.length < 5 ? 2 : 3;
  for (const choice of choices) {
    if (Math.abs(choice.length - word.length) >= least) continue;
    const apart = distance(word.toLowerCase(), choice.toLowerCase());
    if (apart < least) [best, least] = [choice, apart];
  }
  return best;
}
