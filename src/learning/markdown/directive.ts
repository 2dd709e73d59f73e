/** A suppression comment: its reach, then its list of rules. */
export const DIRECTIVE =
  /(?:<!--|#|\/\/) ?brake-disable-(file|line|next-line)((?:[ ,]{1,2}[a-z]{1,20}\/(?:\*|[a-z/]{1,30}(?:-[a-z]{1,20}){0,6})){0,20}) ?(?:-->|$)/gm;

/** The text at the same length without those comments, which are no part of any sentence. */
export function withoutDirectives(text: string): string {
  return !text.includes("brake-disable") ? text : text.replace(DIRECTIVE, (comment) => " ".repeat(comment.length));
}
