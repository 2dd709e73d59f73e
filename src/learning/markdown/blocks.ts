// A CommonMark parser takes longer than all the rules together, and quadratic time on nested quotes. It would also
// lose what agents save: table rows without a header, and nested items without their parent.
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
  extent: [number, number];
}

/** Context is read for every block under it, so it must be short for the time to stay linear. */
const CONTEXT = 200;
const DEEPEST = 20;
const CALLOUT = /^(?:\[!|\*\*|[⚠❌🚨⛔ℹ💡]|(?:note|warning|important|caution|tip|注意?|警告|提示)\s?[:：])/iu;
const OWN_LINE = /^(?:\*\*[^*]{1,60}(?:[:：]\*\*|\*\*\s?[:：])|\d{1,3}[.)、] ?\D|[•·]|\p{Extended_Pictographic})/u;
const INTRODUCES = /[:：][*_\s]{0,4}$|^\*\*[^*]{1,80}\*\*$/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^(#{1,6})(?:[ \t]+|$)/;

/** One line of Markdown, taken apart. */
interface Markup {
  quoted: boolean;
  /** The column of its list marker, or of its text. */
  indent: number;
  opensItem: boolean;
  /** What follows the quote marks and the list marker, trimmed. */
  text: string;
  /** Where that stands in the line. */
  offset: number;
}

const PREFIX = /^((?:[ \t]{0,8}>){0,20})([ \t]*)((?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$))?/;
const BREAK = /^(?:(?:-[ \t]*){3,80}|(?:\*[ \t]*){3,80}|_{3,80}|={3,80})$/;

function isBreak(text: string): boolean {
  return text.length <= 160 && BREAK.test(text);
}

function markupOf(line: string): Markup {
  // Most lines are blank, or open with a letter.
  if (!(line.charCodeAt(0) <= 62))
    return { quoted: false, indent: 0, opensItem: false, text: line.trimEnd(), offset: 0 };
  const { 0: prefix = "", 1: quotes = "", 2: blanks = "", 3: marker } = PREFIX.exec(line) ?? [];
  const opensItem = marker !== undefined && !isBreak(line.slice(quotes.length).trim());
  const rest = line.slice(opensItem ? prefix.length : quotes.length).trimStart();
  const indent = blanks.includes("\t") ? blanks.replaceAll("\t", "    ").length : blanks.length;
  return { quoted: quotes !== "", indent, opensItem, text: rest.trimEnd(), offset: line.length - rest.length };
}

function isTableRule(text: string): boolean {
  return /^[-|:\s]+$/.test(text) && text.includes("|") && text.includes("-");
}

/** Whether a line is the wrapped rest of the one above, rather than a statement of its own. */
function continues(text: string, above: string): boolean {
  return (
    !OWN_LINE.test(text) && !INTRODUCES.test(above.slice(-100)) && !(above.length < 60 && /^[A-Z][a-z]/.test(text))
  );
}

class Scanner {
  readonly blocks: Block[] = [];
  private readonly headings: { level: number; text: string }[] = [];
  /** The list items that are open, outermost first. */
  private items: { indent: number; block: Block }[] = [];
  private fence: { mark: string; block: Block; quoted: boolean } | undefined;
  /** The block of the line above, unless that was blank. */
  private open: Block | undefined;
  private above: Markup | undefined;
  /** The last paragraph outside any list, under this heading. */
  private paragraph: Block | undefined;
  private tableHeader = "";
  private quotation = false;

  constructor(
    private readonly lines: Lines,
    private readonly last: number,
  ) {}

  read(line: number): void {
    const source = this.lines.get(line);
    if (this.fence && !this.fence.quoted && !source.includes(this.fence.mark) && line < this.last) return;
    const markup = markupOf(source);
    if (!this.readsCode(line, markup)) this.readText(line, markup);
    if (markup.text) for (const { block } of this.items) block.extent[1] = line;
    this.above = markup;
  }

  private readsCode(line: number, { text, quoted, opensItem }: Markup): boolean {
    if (this.fence?.quoted && !quoted) this.fence = undefined;
    if (!this.fence) return false;
    const { block, mark } = this.fence;
    block.end = this.lines.end(line);
    block.extent[1] = line;
    if (!opensItem && text.startsWith(mark) && /^(?:`+|~+)$/.test(text)) this.fence = undefined;
    return true;
  }

  private readText(line: number, markup: Markup): void {
    const { text, indent, opensItem, quoted, offset } = markup;
    const { open, above } = this;
    this.open = undefined;
    if (quoted && !above?.quoted) this.quotation = !CALLOUT.test(text);
    if (!text) this.tableHeader = "";
    if (!text || isBreak(text)) return;
    if (open && isTableRule(text)) {
      open.type = "header";
      this.tableHeader = this.tail(open);
      return;
    }
    const start = this.lines.start(line) + offset;
    const span = { start, end: start + text.length };
    const mark = FENCE.exec(text)?.[0];
    const { 0: hashes = "", 1: level = "" } = (opensItem ? undefined : HEADING.exec(text)) ?? [];
    const isRow = text.startsWith("|") || (this.tableHeader !== "" && text.includes("|"));
    const wraps = (open?.type === "paragraph" || open?.type === "item") && quoted === above?.quoted;
    if (wraps && !opensItem && !mark && !level && !isRow && continues(text, above.text)) {
      open.end = span.end;
      open.extent[1] = line;
      this.open = open;
      return;
    }
    while ((this.items.at(-1)?.indent ?? -1) >= indent || this.items.length > DEEPEST) this.items.pop();
    if (mark) {
      const before = this.blocks.at(-1);
      const leadIn = before && before.type !== "heading" && before.type !== "code" ? this.tail(before) : "";
      this.fence = { mark, quoted, block: this.add("code", this.lines.span(line), line, leadIn, quoted) };
    } else if (level) {
      while ((this.headings.at(-1)?.level ?? 0) >= level.length) this.headings.pop();
      [this.items, this.paragraph, this.tableHeader] = [[], undefined, ""];
      this.add("heading", { start: start + hashes.length, end: span.end }, line, "", quoted);
      this.headings.push({ level: level.length, text: text.slice(hashes.length, CONTEXT) });
    } else {
      if (!isRow) this.tableHeader = "";
      this.open = this.add(isRow ? "row" : opensItem ? "item" : "paragraph", span, line, this.leadIn(), quoted);
      if (opensItem) this.items.push({ indent, block: this.open });
      else if (!isRow && this.items.length === 0) this.paragraph = this.open;
    }
  }

  private leadIn(): string {
    const parent = this.items.at(-1)?.block;
    const text = this.tail(parent ?? this.paragraph);
    return parent || INTRODUCES.test(text) ? text : "";
  }

  private tail(span: Span | undefined): string {
    return span ? this.lines.text.slice(Math.max(span.start, span.end - CONTEXT), span.end) : "";
  }

  private add(type: Block["type"], { start, end }: Span, line: number, leadIn: string, inQuote: boolean): Block {
    const { headings, tableHeader } = this;
    const parent = headings.at(-2);
    const section = parent && parent.level > 1 ? parent.text : "";
    const heading = headings.at(-1)?.text ?? "";
    const block: Block = {
      type,
      start,
      end,
      extent: [line, line],
      leadIn,
      heading,
      section,
      tableHeader,
      quoted: inQuote && this.quotation,
    };
    this.blocks.push(block);
    return block;
  }
}

/** The blocks of the lines from `first` up to, and not including, `end`. */
export function blocksOf(lines: Lines, first: number, end: number): Block[] {
  const scanner = new Scanner(lines, end - 1);
  for (let line = first; line < end; line++) scanner.read(line);
  return scanner.blocks;
}
