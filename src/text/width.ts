import { eastAsianWidth } from "get-east-asian-width";

/** How many columns of a terminal a line takes. A Chinese character takes two. */
export function widthOf(line: string): number {
  return Array.from(line).reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}
