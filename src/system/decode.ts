/** UTF-16 without a byte order mark shows as a zero beside most ASCII characters, and always on the same side. */
function unmarkedUtf16(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const sample = bytes.subarray(0, 512);
  if (!sample.includes(0)) return undefined;
  const zeros = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < sample.length / 8 || Math.min(even, odd) > sample.length / 32) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** A file's text as an editor would show it, without its byte order mark. */
export function decode(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : unmarkedUtf16(bytes);
  const even = bytes.subarray(0, bytes.length - (bytes.length % 2));
  const text = encoding
    ? (encoding === "utf-16be" ? Buffer.from(even).swap16() : even).toString("utf16le")
    : bytes.toString("utf8");
  return text.replace(/^\uFEFF/, "");
}
