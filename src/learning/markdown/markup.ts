/** One line of Markdown, taken apart. */
export interface Markup {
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

export function isBreak(text: string): boolean {
  return text.length <= 160 && BREAK.test(text);
}

export function markupOf(line: string): Markup {
  // Most lines are blank, or open with a letter.
  if (!(line.charCodeAt(0) <= 62))
    return { quoted: false, indent: 0, opensItem: false, text: line.trimEnd(), offset: 0 };
  const { 0: prefix = "", 1: quotes = "", 2: blanks = "", 3: marker } = PREFIX.exec(line) ?? [];
  const opensItem = marker !== undefined && !isBreak(line.slice(quotes.length).trim());
  const rest = line.slice(opensItem ? prefix.length : quotes.length).trimStart();
  const indent = blanks.includes("\t") ? blanks.replaceAll("\t", "    ").length : blanks.length;
  return { quoted: quotes !== "", indent, opensItem, text: rest.trimEnd(), offset: line.length - rest.length };
}
