/** Offsets into a text, in UTF-16 code units. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export function spanOf(match: RegExpExecArray, base = 0): Span {
  return { start: base + match.index, end: base + match.index + match[0].length };
}

export function codePoints(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** The index of the last item that starts at or before `offset`, or -1. The items are in order. */
export function lastAtOrBefore<T>(items: readonly T[], offset: number, startOf: (item: T) => number): number {
  let low = -1;
  let high = items.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (startOf(items[middle] as T) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A text's lines, counted from 0. LF, CRLF and a lone CR each end one, as in LSP and in Markdown. */
export class Lines {
  private readonly starts: number[];

  constructor(readonly text: string) {
    // Some editors pass a byte order mark on. It belongs to no line.
    this.starts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (const breaks = /\r\n?|\n/g; breaks.test(text);) this.starts.push(breaks.lastIndex);
  }

  get count(): number {
    return this.starts.length;
  }

  get eol(): string {
    return this.text.includes("\r\n") ? "\r\n" : "\n";
  }

  at(offset: number): number {
    return Math.max(
      0,
      lastAtOrBefore(this.starts, offset, (start) => start),
    );
  }

  start(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  /** Where the line's text ends, before its line break. */
  end(line: number): number {
    const next = this.starts[line + 1];
    if (next === undefined) return this.text.length;
    return next - (this.text[next - 1] === "\n" && this.text[next - 2] === "\r" ? 2 : 1);
  }

  span(line: number): Span {
    return { start: this.start(line), end: this.end(line) };
  }

  get(line: number): string {
    return line < 0 ? "" : this.text.slice(this.start(line), this.end(line));
  }
}

export function overlaps(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}
