/** Every match of a global pattern that matches no empty text. `matchAll` would copy the pattern, at more cost than the search. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  if (!pattern.global) throw new TypeError(`${String(pattern)} is not global`);
  const found: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    if (match[0] === "") throw new TypeError(`${String(pattern)} matches empty text`);
    found.push(match);
  }
  return found;
}

const BEYOND_LATIN = /[^\0-\xff]/;

/**
 * The same text, stored with one byte for each character where it can be. One dash or emoji in a file makes every slice
 * of it two bytes wide, and only for narrow text does V8 leave a pattern's Chinese alternatives out.
 */
export function narrowed(text: string): string {
  return BEYOND_LATIN.test(text) ? text : Buffer.from(text, "latin1").toString("latin1");
}
