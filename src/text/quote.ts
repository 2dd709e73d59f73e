/** What opens a tag. The `<<EOF` of a here-document does not. */
const TAG = /(?!(?<=<)<\w+\s)<(?=\/?[a-z][\w:-]*[\s>])/gi;

/** Marks an agent's text as a quotation, and keeps it from closing a tag that the host wraps our words in. */
export function quote(text: string): string {
  return `“${text.replace(/[“”]/g, '"').replace(TAG, "‹")}”`;
}
