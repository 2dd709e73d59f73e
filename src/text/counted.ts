import { language, t } from "./l10n";

/** As in "1 file" and "2,000 files". Chinese has no plural, so a noun has one translation, under "{count} files". */
export function counted(count: number, noun: string): string {
  if (count === 1 && language() === "en") return `1 ${noun}`;
  // eslint-disable-next-line no-restricted-syntax -- the test of the translations finds the nouns where this is called
  return t(`{count} ${noun}s` as "{count}", { count: count.toLocaleString("en") });
}

/** As in "once" and "3 times". */
export function timesText(count: number): string {
  return count === 1 ? t("once") : t("{count} times", { count });
}

/** As in "a, b and c". */
export function listed(items: string[], type: "conjunction" | "disjunction" = "conjunction"): string {
  const list = new Intl.ListFormat(language() === "en" ? "en-GB" : language(), { type }).formatToParts(items);
  // Chinese has a space between its own words and Latin ones, which `Intl` leaves out.
  const spaced = (word: string): string => (/^\p{Script=Han}+$/u.test(word) ? ` ${word} ` : word);
  const isLatin = items.every((item) => !/\p{Script=Han}/u.test(item));
  return list.map(({ value }) => (isLatin ? spaced(value) : value)).join("");
}
