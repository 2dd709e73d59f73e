import type { Span } from "./lines";
import { SIMPLIFIED } from "./simplified";

/** A piece of Markdown as it reads: one line, no emphasis, ASCII punctuation and simplified characters. */
export interface Plain {
  text: string;
  /** Where each character of `text` stands in the source. */
  offsets: number[];
}

const PUNCTUATION = new Map(
  Object.entries({
    "“": '"',
    "”": '"',
    "「": '"',
    "」": '"',
    "『": '"',
    "』": '"',
    "‘": "'",
    "’": "'",
    "【": "[",
    "】": "]",
  }),
);
const WIDE = /[\u3001-\u9fff\uff01-\uff5e]/;

function folded(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x2000) return character;
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - 0xfee0);
  return SIMPLIFIED.get(character) ?? PUNCTUATION.get(character) ?? character;
}

function isBlank(code: number): boolean {
  return code <= 32 || code === 0xa0 || code === 0x3000;
}

/** "As written" only joins the lines. */
export function plainOf(
  source: string,
  { start, end }: Span = { start: 0, end: source.length },
  form: "read" | "as written" = "read",
): Plain {
  const exact = form === "as written";
  let text = "";
  const offsets: number[] = [];
  let last = "";
  let gap: "none" | "space" | "wrap" = "none";
  for (let at = start; at < end; at++) {
    const code = source.charCodeAt(at);
    const character = source.charAt(at);
    if (code === 10 || code === 13) gap = "wrap";
    else if (isBlank(code)) gap = gap === "none" ? "space" : gap;
    else if ((exact || (character !== "*" && code !== 0xfe0f)) && !(character === ">" && gap === "wrap")) {
      // Chinese is wrapped in the middle of a word, so there a line break is no space.
      if (gap !== "none" && last && !(gap === "wrap" && WIDE.test(last) && WIDE.test(character))) {
        text += " ";
        offsets.push(at - 1);
      }
      text += exact ? character : folded(character);
      offsets.push(at);
      last = character;
      gap = "none";
    }
  }
  return { text, offsets };
}

export function sourceSpan({ offsets }: Plain, { start, end }: Span): Span {
  return { start: offsets[start] ?? 0, end: (offsets[Math.max(start, end - 1)] ?? 0) + 1 };
}

const CODE = /``[^`].{0,400}?``|`[^`]{1,400}`/g;
const QUOTED =
  /"[^"]{1,400}"|(?<![\w'])'[^']{2,200}'(?!\w)|~~[^~]{1,400}~~|<!--.{0,400}?-->|(?<=\])\([^\s()]{1,400}\)/g;

function blanked(match: string): string {
  return `${match.charAt(0)}${"x".repeat(match.length - 2)}${match.charAt(match.length - 1)}`;
}

/** The text at the same length, with what its quotations and link targets hold blanked out. */
export function withoutQuotations(text: string): string {
  return /["'~<\]]/.test(text) ? text.replace(QUOTED, blanked) : text;
}

/** What the author says in their own voice: code is blanked out too. */
export function ownWords(text: string): string {
  return withoutQuotations(text.replace(CODE, blanked));
}
