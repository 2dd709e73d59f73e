import { isMemory, type Subject } from "../subject";
import { blocksOf, type Block } from "./blocks";
import { withoutDirectives } from "./directive";
import { lastAtOrBefore, Lines, type Span } from "./lines";

export interface Frontmatter extends Span {
  /** The line after the closing `---`. */
  bodyLine: number;
}

/** Lines from `first` up to, and not including, `end`. */
export interface Entry {
  first: number;
  end: number;
}

const FENCE = /^---[ \t]*$/;

/** One text under check. Its structure is worked out when a rule first asks for it. */
export class Page {
  readonly lines: Lines;
  /** The text as sentences are read from it. */
  readonly prose: string;
  readonly frontmatter: Frontmatter | undefined;
  private parsed: Block[] | undefined;

  constructor(
    readonly text: string,
    readonly subject: Subject,
  ) {
    this.lines = new Lines(text);
    this.prose = withoutDirectives(text);
    this.frontmatter = this.findFrontmatter();
  }

  get opensFrontmatter(): boolean {
    return FENCE.test(this.lines.get(0));
  }

  get isMarkdown(): boolean {
    return this.subject.kind !== "script" && this.subject.kind !== "blacklist";
  }

  /** The body, or each entry of a memory whose entries are divided by lines that hold only `§`. */
  entries(): Entry[] {
    const { lines } = this;
    const entries: Entry[] = [];
    let first = this.frontmatter?.bodyLine ?? 0;
    const divided = isMemory(this.subject) && this.text.includes("§");
    for (let line = first; divided && line < lines.count; line++) {
      if (lines.get(line).trim() !== "§") continue;
      entries.push({ first, end: line });
      first = line + 1;
    }
    return [...entries, { first, end: lines.count }];
  }

  get blocks(): Block[] {
    if (!this.isMarkdown) return [];
    if (this.parsed) return this.parsed;
    const lines = this.prose === this.text ? this.lines : new Lines(this.prose);
    const parts = this.entries().map(({ first, end }) => blocksOf(lines, first, end));
    return (this.parsed = parts.length === 1 && parts[0] ? parts[0] : parts.flat());
  }

  blockAt(offset: number): Block | undefined {
    const block = this.blocks[lastAtOrBefore(this.blocks, offset, ({ start }) => start)];
    return block && offset <= block.end ? block : undefined;
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  private findFrontmatter(): Frontmatter | undefined {
    const { lines } = this;
    if (!this.isMarkdown || !this.opensFrontmatter) return undefined;
    for (let line = 1; line < lines.count; line++) {
      if (FENCE.test(lines.get(line))) return { start: lines.start(1), end: lines.start(line), bodyLine: line + 1 };
    }
    return undefined;
  }
}

/** Work that several rules need is done once for each page. */
export function perPage<T>(compute: (page: Page) => T): (page: Page) => T {
  const known = new WeakMap<Page, T>();
  return (page) => {
    if (!known.has(page)) known.set(page, compute(page));
    return known.get(page) as T;
  };
}
