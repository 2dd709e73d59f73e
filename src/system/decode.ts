import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** For a text that starts with these bytes: UTF-8, unless a byte order mark says UTF-16. The mark is dropped. */
export function decoderFor(start: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8");
}

export function decode(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}
