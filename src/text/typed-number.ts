/** A number as people type one: `8`, `$8.50`, `1,000` or `80%`. */
export const TYPED_NUMBER = /^\s*\$?\s*((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)\s*[$%]?\s*$/;

/** NaN for any other text, such as `8,5`, whose meaning we would have to guess. */
export function numberIn(text: string): number {
  return Number(TYPED_NUMBER.exec(text)?.[1]?.replaceAll(",", ""));
}
