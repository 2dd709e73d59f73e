// No list of issuers is ever complete, but whatever they issue is long and cannot be pronounced.

const WORD = /[\w+/\\.~-]{16,}={0,2}/g;
const PIECE = /[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])|\d{5,}/g;
const HEX = /^(?:0x)?[\da-f]+$/i;
const FILE_NAME = /\.[a-z][a-z\d]{0,4}\.?$/;
/** SHA-1 and SHA-256, which name commits, images and downloads. */
const DIGEST_LENGTHS = [40, 64];

function isReadable(piece: string): boolean {
  if (/^\d/.test(piece)) return true;
  const vowels = piece.replace(/[^aeiouy]/gi, "").length;
  return vowels >= piece.length / 5 && !/[^aeiouy]{6}/i.test(piece);
}

/** Less than half of its letters and digits form words or numbers. */
function isJumbled(text: string): boolean {
  const readable = (text.match(PIECE) ?? []).filter(isReadable).join("");
  return readable.length < text.replace(/[\W_]/g, "").length / 2;
}

function isMixed(text: string): boolean {
  return [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(text));
}

/** Base64 and its kin, in which slashes and hyphens are just more letters. */
function isEncoded(word: string): boolean {
  const [capitals, separators] = [word.replace(/[^A-Z]/g, ""), word.replace(/[\dA-Za-z]/g, "")];
  const evenly = capitals.length > word.length / 5 && /[a-z]/.test(word) && separators.length < word.length / 6;
  return word.length >= 24 && evenly && isJumbled(word);
}

function isRandom(word: string): boolean {
  const isRandomPart = (part: string): boolean => {
    const strewnWithDigits = part.split(/\d+/).length > 3;
    if (!HEX.test(part)) return part.length >= (isMixed(part) ? 16 : 20) && (strewnWithDigits || isJumbled(part));
    const isDigest = DIGEST_LENGTHS.includes(part.length) && !word.includes(`_${part}`);
    return part.length >= 28 && /[a-f]/i.test(part) && !isDigest;
  };
  return isEncoded(word) || word.split(/[\W_]/).some(isRandomPart);
}

function masked(word: string, mask: (secret: string) => string): string {
  // An address may carry a key as one of its folders, as a webhook does.
  if (word.startsWith("//")) return word.replace(/[^/]+/g, (part) => masked(part, mask));
  if (FILE_NAME.test(word)) return word;
  const isPath = /[/\\]/.test(word) && (/[.~\\]/.test(word) || !isEncoded(word));
  return !isPath && isRandom(word) ? mask(word) : word;
}

/** Masks the long words that look random. Paths, commit hashes and UUIDs stay readable. */
export function maskRandomWords(text: string, mask: (secret: string) => string): string {
  return text.replace(WORD, (word) => masked(word, mask));
}
