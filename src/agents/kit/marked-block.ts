// Our part of a Markdown file that belongs to the user.

const BEGIN = "<!-- agent-brake: begin -->";
const END = "<!-- agent-brake: end -->";
const BLOCK = new RegExp(`(\\r?\\n)?${BEGIN}(?:(?!${BEGIN})[^])*?${END}(?:\\r?\\n)?`);

/** With the block at the end, or brought up to date where it stands. */
export function withBlock(text: string | undefined, content: string): string {
  const old = text ?? "";
  const eol = /\r(?:\n|$)/.test(old) ? "\r\n" : "\n";
  const block = `${BEGIN}\n${content.trim()}\n${END}\n`.replace(/\r?\n/g, eol);
  if (BLOCK.test(old)) return old.replace(BLOCK, (_, before: string | undefined) => (before ?? "") + block);
  return old ? old + eol + block : block;
}

/** Undefined when nothing else was in the file. */
export function withoutBlock(text: string): string | undefined {
  return BLOCK.test(text) ? text.replace(BLOCK, "") || undefined : text;
}
