/** What opens a tag. The `<<EOF` of a here-document does not. */
const TAG = /(?!(?<=<)<\w+\s)<(?=\/?[a-z][\w:-]*[\s>])/gi;

/** Keeps an agent's text from closing a tag that the host wraps our words in. */
export function withoutTags(text: string): string {
  return text.replace(TAG, "‹");
}

/** Marks an agent's text as a quotation. */
export function quote(text: string): string {
  return `“${withoutTags(text.replace(/[“”]/g, '"'))}”`;
}
