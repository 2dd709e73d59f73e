/** The same pattern, at the start of a text only, after any numbering, bracket or emoji. */
export function opening({ source }: RegExp): RegExp {
  return new RegExp(`^[^a-z\\x60\\u3400-\\u9fff]{0,12}(?:${source})`, "i");
}

export function everywhere(pattern: RegExp): RegExp {
  return new RegExp(pattern.source, `${pattern.flags}g`);
}

export const raw = String.raw;

/** The source of a pattern that matches exactly this text. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
