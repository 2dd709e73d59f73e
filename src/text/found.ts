import { t } from "./l10n";
import { quote } from "./quote";
import { labelled } from "./punctuation";

/** Stored in place of the words of a finding that is a credential. */
export const A_CREDENTIAL = "a credential";

/** The stored words of a finding, for a person. */
export function foundText(words: string): string {
  return words === A_CREDENTIAL ? t("a credential") : words;
}

/** A finding's message with the words that it is about, which it may already open with. */
export function quotedMessage({ text, message, quotes }: { text: string; message: string; quotes?: boolean }): string {
  return quotes ? message : labelled(quote(foundText(text)), message);
}
