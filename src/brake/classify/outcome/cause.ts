import { isAboutPort } from "./subject";

// Within one streak, a refusal on any port is one error. Across sessions, what matters is the thing that is at fault.

/** A number after a colon is a port only behind a host, since a time of day and a line of a file have one too. */
const HOST = String.raw`(?:\d+\.){3}\d+|localhost|::1?\]?|(?:\/\/|\b(?:to|tcp) )[a-z][\w.-]*`;
const PORT = new RegExp(String.raw`(?:\bport '?|(?:${HOST}):|', )(\d{2,5})\b`);
const MISSING: readonly [kind: string, pattern: RegExp][] = [
  ["program", /command not found: ([\w.+-]+)/],
  ["program", /([\w.+-]+): command not found/],
  ["program", /sh: \d+: ([\w.+-]+): not found/],
  ["module", /no module named '([\w.]+)'/],
  ["module", /cannot find (?:module|package) '([\w@][^']*)'/],
];

/** Equal for two errors that the same remedy would mend, whichever program reports them. */
export function causeOf({ error, errorHash }: { error: string; errorHash?: string | undefined }): string | undefined {
  const line = error.toLowerCase();
  if (errorHash === undefined) return undefined;
  const port = isAboutPort(line) ? PORT.exec(line)?.[1] : undefined;
  if (port !== undefined) return `${errorHash} ${port}`;
  for (const [kind, pattern] of MISSING) {
    const name = pattern.exec(line)?.[1];
    if (name !== undefined) return `${kind} ${name}`;
  }
  return errorHash;
}
