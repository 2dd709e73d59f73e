import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { t } from "../../text/l10n";

/** Why a file is not the text that its writer meant. The message completes "This file is …". */
export interface Flaw {
  line: number;
  message: string;
}

export const notUtf8 = (): string => t("not valid UTF-8 (it may be GBK, Big5 or Windows-1252); save it as UTF-8");
export const hasNul = (): string => t("binary, or UTF-16 without a byte order mark; save it as UTF-8");

/** For a text that starts with these bytes: UTF-8, unless a byte order mark says UTF-16. The mark is dropped. */
export function decoderFor(start: Uint8Array, options?: { fatal: boolean }): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8", options);
}

/** Bytes that are not valid become U+FFFD. For a user's file, ask `flawIn` too. */
export function decode(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}

export function flawIn(bytes: Uint8Array): Flaw | undefined {
  const at = (text: string, sign: string, message: string): Flaw => {
    return { line: text.slice(0, text.indexOf(sign)).split("\n").length, message };
  };
  try {
    const text = decoderFor(bytes, { fatal: true }).decode(bytes);
    return text.includes("\0") ? at(text, "\0", hasNul()) : undefined;
  } catch {
    return at(decode(bytes), "\uFFFD", notUtf8());
  }
}
