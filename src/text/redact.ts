import { maskRandomWords } from "./random-words";
import { SECRET_SHAPES } from "./secret-shapes";

const MASK = "[redacted]";

/** `mask` is for what only looks like a secret, which may be all that tells two names apart. */
export function redact(text: string, mask: (word: string) => string = () => MASK): string {
  const masks = SECRET_SHAPES.flatMap((shape) => (shape.cue.test(text) ? shape.masks() : []));
  const known = masks.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text);
  return maskRandomWords(known, mask);
}

/** Masks the words of `text` that are secrets in `source`. A quotation alone may lack the name that gives one away. */
export function redactAsIn(source: string, text: string): string {
  const clean = redact(source);
  if (clean === source) return text;
  return text.replace(/[\w+/@#$%^&*!-]{4,}/g, (word) => (source.includes(word) && !clean.includes(word) ? MASK : word));
}
