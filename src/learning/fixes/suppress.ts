import { inserting, type Edit, type Finding } from "../finding";
import type { Page } from "../markdown/page";

/** Undefined for a kind of file whose comments we do not know. */
function scriptComment({ subject }: Page, directive: string): string | undefined {
  return subject.comment && `${subject.comment} ${directive}`;
}

function above({ lines }: Page, line: number, comment: string | undefined): Edit | undefined {
  const indent = /^[\s>]*/.exec(lines.get(line))?.[0] ?? "";
  return comment === undefined ? undefined : inserting(lines.start(line), indent + comment + lines.eol);
}

/** In Markdown the comment goes at the end of the line, as one on a line of its own would cut a list or a table. */
export function suppressingLine(page: Page, { rule, start, end }: Finding): Edit | undefined {
  const { lines, frontmatter } = page;
  const line = lines.at(start);
  const next = `brake-disable-next-line ${rule}`;
  if (!page.isMarkdown)
    return lines.get(line - 1).endsWith("\\") ? undefined : above(page, line, scriptComment(page, next));
  if (frontmatter && line < frontmatter.bodyLine)
    return /^\w/.test(lines.get(line)) ? above(page, line, `# ${next}`) : undefined;
  const block = page.blockAt(start);
  if (block?.type === "code") return above(page, block.extent[0], `<!-- ${next} -->`);
  if (!block || !/^(?:lesson|safety|instructions)\//.test(rule)) return undefined;
  const last = lines.at(end);
  const text = lines.get(last).trimEnd();
  const kept = block.type === "row" ? text.replace(/\|$/, "").trimEnd() : text;
  return inserting(lines.start(last) + kept.length, ` <!-- brake-disable-line ${rule} -->`);
}

export function suppressingFile(page: Page, { rule }: Finding): Edit | undefined {
  const { lines, frontmatter, text } = page;
  const directive = `brake-disable-file ${rule}`;
  if (!page.isMarkdown) return above(page, text.startsWith("#!") ? 1 : 0, scriptComment(page, directive));
  const at = lines.start(frontmatter?.bodyLine ?? 0);
  const closed = at === 0 || text[at - 1] === "\n";
  return inserting(at, `${closed ? "" : lines.eol}<!-- ${directive} -->${lines.eol}`);
}
