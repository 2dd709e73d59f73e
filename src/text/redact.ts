import { maskRandomWords } from "./random-words";
import { SECRET_SHAPES } from "./secret-shapes";

const MASK = "[redacted]";

/** `mask` is for what only looks like a secret, which may be all that tells two names apart. */
export function redact(text: string, mask: (word: string) => string = () => MASK): string {
  const masks = SECRET_SHAPES.flatMap((shape) => (shape.cue.test(text) ? shape.masks() : []));
  const known = masks.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text);
  return maskRandomWords(known, mask);
}
