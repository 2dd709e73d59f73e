function alternatives(lines: string): string {
  return lines
    .trim()
    .split(/\s*\n\s*/)
    .join("|");
}

/**
 * One pattern for a way of saying something, from alternatives written one or more to a line. English matches whole
 * words in any case. Chinese, which has no word breaks, and symbols match anywhere; write Chinese in simplified
 * characters, to which `plainOf` folds the traditional ones.
 */
export function wording(english: string, other = ""): RegExp {
  const parts = [english && `\\b(?:${alternatives(english)})(?!\\w)`, alternatives(other)];
  return new RegExp(parts.filter(Boolean).join("|"), "i");
}

/** The same, at the start of a text only, after any numbering, bracket or emoji. */
export function opening(english: string, other = ""): RegExp {
  return new RegExp(`^[^a-z\\x60\\u3400-\\u9fff]{0,12}(?:${wording(english, other).source})`, "i");
}

export function everywhere(pattern: RegExp): RegExp {
  return new RegExp(pattern.source, `${pattern.flags}g`);
}

export const raw = String.raw;

/** The source of a pattern that matches exactly this text. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
