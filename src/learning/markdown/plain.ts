import { lastAtOrBefore, type Span } from "./lines";
import { narrowed } from "./search";
import { SIMPLIFIED } from "./simplified";

/** From this offset of a plain text on, each character stands so much further along in the source. */
interface Shift {
  from: number;
  by: number;
}

/** A piece of Markdown as it reads: one line, no emphasis, ASCII punctuation and simplified characters. */
export interface Plain {
  text: string;
  shifts: Shift[];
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
/** Words with single spaces between them, in which there is nothing to drop or fold. */
const UNCHANGED = /[^\0- *>\xa0\u2000-\uffff]+(?: [^\0- *>\xa0\u2000-\uffff]+){0,200}/y;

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
  const part = source.slice(start, end);
  const shifts: Shift[] = [];
  let text = "";
  let shift: number | undefined;
  let last = "";
  let gap: "none" | "space" | "wrap" = "none";
  for (let at = 0; at < part.length;) {
    const code = part.charCodeAt(at);
    UNCHANGED.lastIndex = at;
    const isRun = code > 32 && code < 0x2000 && UNCHANGED.test(part);
    const piece = isRun ? part.slice(at, UNCHANGED.lastIndex) : part.charAt(at);
    if (code === 10 || code === 13) gap = "wrap";
    else if (isBlank(code)) gap = gap === "none" ? "space" : gap;
    else if ((exact || (piece !== "*" && code !== 0xfe0f)) && !(piece === ">" && gap === "wrap")) {
      // Chinese is wrapped in the middle of a word, so there a line break is no space.
      const space = gap !== "none" && last && !(gap === "wrap" && WIDE.test(last) && WIDE.test(piece)) ? " " : "";
      const by = start + at - space.length - text.length;
      if (by !== shift) shifts.push({ from: text.length, by: (shift = by) });
      text += space + (exact || isRun ? piece : folded(piece));
      last = piece;
      gap = "none";
    }
    at += piece.length;
  }
  return { text: exact ? text : narrowed(text), shifts };
}

function sourceOffset({ text, shifts }: Plain, offset: number): number {
  const shift = shifts[lastAtOrBefore(shifts, offset, ({ from }) => from)];
  return shift && offset < text.length ? offset + shift.by : 0;
}

export function sourceSpan(plain: Plain, { start, end }: Span): Span {
  return { start: sourceOffset(plain, start), end: sourceOffset(plain, Math.max(start, end - 1)) + 1 };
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
