import { language, t } from "./l10n";

// Puts texts for a person together, with the punctuation of their language.

/** A text that is missing or empty is left out. */
type Part = string | false | undefined;

/** A full-width mark brings its own space. */
const FULL_WIDTH_END = /[。！？）]$/;

/** Makes a sentence of a text that lacks its full stop. */
export function withFullStop(what: string): string {
  return t("{what}.", { what });
}

/** Whole sentences, one after another. */
export function sentences(...parts: Part[]): string {
  const gapAfter = (text: string): string => (language() !== "en" && FULL_WIDTH_END.test(text) ? "" : " ");
  return parts.reduce<string>((text, part) => (part ? (text && text + gapAfter(text)) + part : text), "");
}

/** As in "12 calls, $6.00". */
export function withCommas(parts: readonly Part[]): string {
  return parts.filter(Boolean).join(t(", "));
}

/** As in "shop: 2 runs". */
export function labelled(label: string, text: string): string {
  return t("{label}: {text}", { label, text });
}

/** As in "finished (2 stops)". */
export function withAside(text: string, aside: string): string {
  return text + t(" ({aside})", { aside });
}
