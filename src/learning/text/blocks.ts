import MarkdownIt from "markdown-it";
import type { Lines, Span } from "./lines";

/** A paragraph, a list item's text, a table row, a heading or fenced code, with what stands over it. */
export interface Block extends Span {
  type: "paragraph" | "item" | "row" | "header" | "heading" | "code";
  /** In a block quote that is not a callout. */
  quoted: boolean;
  heading: string;
  /** The heading over that one, unless it is the document's title. */
  section: string;
  /** The parent list item, or the line that ends in a colon before it. For code, the text just before. */
  leadIn: string;
  tableHeader: string;
  /** The first and the last line of all that belongs to it, such as an item's own sub-items. */
  extent: readonly [number, number];
}

// Inline parsing is most of markdown-it's time, and gives no positions. Tables are read here, as agents often save
// rows without a header. Indented text is a nested list far more often than code.
const parser = new MarkdownIt({ maxNesting: 20 }).disable(["inline", "text_join", "table", "code", "reference"]);

/** Context is read for every block under it, so it must be short for the time to stay linear. */
const CONTEXT = 200;
const CALLOUT = /^(?:\[!|\*\*|[⚠❌🚨⛔ℹ💡]|(?:note|warning|important|caution|tip|注意?|警告|提示)\s?[:：])/iu;
const OWN_LINE = /^(?:\*\*[^*]{1,60}(?:[:：]\*\*|\*\*\s?[:：])|\d{1,3}[.)、] ?\D|[•·]|\p{Extended_Pictographic})/u;
const INTRODUCES = /[:：][*_\s]{0,4}$|^\*\*[^*]{1,80}\*\*$/;
const TABLE_RULE = /^(?=.*\|)[|:\s]*-[-|:\s]*$/;

interface Piece extends Span {
  first: number;
  last: number;
  type: "paragraph" | "row" | "header";
}

/** Splits a paragraph where a line is a row or a statement of its own, rather than the wrapped rest of one. */
function piecesOf(content: string, firstLine: number, lines: Lines): Piece[] {
  const pieces: Piece[] = [];
  const texts = content.split("\n").map((text) => text.trim());
  let inTable = false;
  for (const [index, text] of texts.entries()) {
    const line = firstLine + index;
    const start = lines.start(line) + Math.max(0, lines.get(line).lastIndexOf(text));
    const previous = pieces.at(-1);
    const above = texts[index - 1] ?? "";
    if (text.length < 2000 && TABLE_RULE.test(text)) {
      if (previous) previous.type = "header";
      inTable = true;
      continue;
    }
    const isRow = text.startsWith("|") || (text.includes("|") && (inTable || /^:?--/.test(texts[index + 1] ?? "")));
    const fresh = OWN_LINE.test(text) || INTRODUCES.test(above) || (above.length < 60 && /^[A-Z][a-z]/.test(text));
    const end = start + text.length;
    if (previous?.type === "paragraph" && !isRow && !fresh) Object.assign(previous, { end, last: line });
    else pieces.push({ start, end, first: line, last: line, type: isRow ? "row" : "paragraph" });
  }
  return pieces;
}

interface Item {
  text?: string;
  last: number;
}

/** The blocks of the lines from `first` up to, and not including, `end`. */
export function blocksOf(lines: Lines, first: number, end: number): Block[] {
  const tokens = parser.parse(lines.text.slice(lines.start(first), lines.start(end)), {});
  const blocks: Block[] = [];
  const headings: { level: number; text: string }[] = [];
  const items: Item[] = [];
  const quotes: (boolean | undefined)[] = [];
  let paragraph = "";
  let latest = "";
  let tableHeader = "";
  const add = (type: Block["type"], { start, end }: Span, extent: Block["extent"], leadIn: string): void => {
    const parent = headings.at(-2);
    const section = parent && parent.level > 1 ? parent.text : "";
    const heading = headings.at(-1)?.text ?? "";
    blocks.push({ type, start, end, extent, leadIn, heading, section, tableHeader, quoted: quotes.includes(true) });
  };

  for (const [index, token] of tokens.entries()) {
    const from = first + (token.map?.[0] ?? 0);
    const to = first + (token.map?.[1] ?? 0) - 1;
    const opener = tokens[index - 1];
    if (token.type === "list_item_open") items.push({ last: to });
    else if (token.type === "list_item_close") items.pop();
    else if (token.type === "blockquote_open") quotes.push(undefined);
    else if (token.type === "blockquote_close") quotes.pop();
    else if (token.type === "fence") add("code", { start: lines.start(from), end: lines.end(to) }, [from, to], latest);
    else if (token.type === "inline" && opener?.type === "heading_open") {
      const level = Number(opener.tag.slice(1));
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      paragraph = latest = tableHeader = "";
      for (const piece of piecesOf(token.content, from, lines)) add("heading", piece, [from, to], "");
      headings.push({ level, text: token.content.slice(0, CONTEXT) });
    } else if (token.type === "inline") {
      if (quotes.length > 0) quotes[quotes.length - 1] ??= !CALLOUT.test(token.content);
      tableHeader = "";
      for (const piece of piecesOf(token.content, from, lines)) {
        const item = items.at(-1);
        const opensItem = item !== undefined && item.text === undefined;
        const parent = items.at(opensItem ? -2 : -1)?.text;
        const leadIn = parent ?? (INTRODUCES.test(paragraph) ? paragraph : "");
        const whole = opensItem && piece.last === to;
        const type = whole && piece.type === "paragraph" ? "item" : piece.type;
        add(type, piece, [piece.first, whole ? item.last : piece.last], leadIn);
        latest = lines.text.slice(Math.max(piece.start, piece.end - CONTEXT), piece.end);
        if (piece.type === "header") tableHeader = latest;
        else if (opensItem) item.text = latest;
        else if (!item && piece.type === "paragraph") paragraph = latest;
      }
    }
  }
  return blocks;
}
