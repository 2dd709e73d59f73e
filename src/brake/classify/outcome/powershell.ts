// PowerShell surrounds an error with its position, the command and a category, and wraps it over several lines.
// The words are in the system's language, so all this is known by its shape.

const UNDERLINE = /^[+|] +~+$/;
const CATEGORY = /^\+ (?:CategoryInfo|FullyQualifiedErrorId)/;
const MAX_WRAPPED = 4;

/**
 * Removes a wrapped message from the end of `kept` and returns its lines. It starts with a command's name and a colon.
 */
function takeMessage(kept: string[]): string[] {
  const last = kept.slice(-MAX_WRAPPED);
  const opening = last.findLastIndex((line) => /^\S+ : /.test(line));
  return kept.splice(opening < 0 ? -1 : opening - last.length);
}

/** Replaces each of PowerShell's multi-line errors with one line that is marked as an error. */
export function withPlainErrors(lines: string[]): string[] {
  const kept: string[] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i] ?? "";
    if (UNDERLINE.test(line) && /^(?:\+|\d+ \|) /.test(kept.at(-1) ?? "")) {
      const isOld = line.startsWith("+");
      const after = lines.slice(i + 1, i + 2 + MAX_WRAPPED);
      const end = after.findIndex((next) => (isOld ? CATEGORY.test(next) : !next.startsWith("|")));
      // Version 7 puts the message after the underline, as 5.1 does for a syntax error.
      const following = after.slice(0, end < 0 && !isOld ? undefined : Math.max(0, end));
      kept.splice(isOld ? -2 : -3);
      const message = following.length > 0 ? following.map((next) => next.replace(/^\| */, "")) : takeMessage(kept);
      // Whatever a program writes to stderr gets this frame, be it only a warning.
      const fromProgram = after.some((next) => next.includes("NativeCommandError"));
      kept.push(`${fromProgram ? "" : "error: "}${message.join(" ")}`);
      i += following.length;
    } else if (kept.at(-1)?.endsWith("external command,")) kept.push(`${kept.pop() ?? ""} ${line}`);
    else if (!CATEGORY.test(line)) kept.push(line);
  }
  return kept;
}
