// OpenClaw's settings are JSON5. Our editor of JSON knows its comments and trailing commas, but not its quotes.

/** A comment, a string, a string in single quotes, or a key without any. */
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\[^])*"|'((?:[^'\\]|\\[^])*)'|([\p{L}_$][\p{L}\d_$]*)(?=\s*:)/gu;
const MARKED = /\/\*brake:(\d+)\*\/\s*(?:"(?:[^"\\]|\\[^])*")?/g;

/** The text with double quotes throughout, and a function that puts the user's own spelling back after an edit. */
export function quoted(text: string): { json: string; asWritten: (edited: string) => string } {
  const spellings: string[] = [];
  const json = text.replace(TOKEN, (token, single: string | undefined, bare: string | undefined) => {
    const content = single?.replace(/\\[^]|"/g, (part) => ({ "\\'": "'", '"': '\\"' })[part] ?? part) ?? bare;
    return content === undefined ? token : `/*brake:${spellings.push(token) - 1}*/"${content}"`;
  });
  const respelled = (marked: string, index: string): string =>
    marked.endsWith('"') ? (spellings[Number(index)] ?? "") : "";
  return { json, asWritten: (edited) => edited.replace(MARKED, respelled) };
}
