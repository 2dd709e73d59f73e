import { setOf } from "../../../shell/programs";
import { FOREIGN_TIME } from "./languages";

// A hook runs cold, and compiling a pattern costs more than running it. So the patterns here are small, meet lower-case
// text only, and each is skipped unless the text has a sign of what it looks for.

/** Patterns for text that differs between otherwise equal runs. Each runs only if its cheap `sign` matches. */
const VOLATILE: readonly [sign: RegExp, pattern: RegExp][] = [
  // Dates and times of day.
  [/\d[-/]\d/, /\d{4}[-/]\d\d[-/]\d\d(?:t[\d:._-]+z?)?/g],
  [/\d:\d\d[:\]]/, /\b\d\d?:\d\d:\d\d(?:[.,]\d+)?z?(?: ?[ap]m)?|\[\d\d:\d\d\]/g],
  [/\d #/, /(?:[a-z]{3},? )?(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) +\d+(?= #)/g],
  [/\d ?(?:[^ -~\n]|se[ckg]|mi[nl])/, FOREIGN_TIME],
  // Ids, hashes and addresses.
  [/-\w{4}-/, /[0-9a-f]{8}-[0-9a-f-]{27}/g],
  [/0x/, /0x[0-9a-f]{5,}/g],
  [/id\W/, /(?:request|trace|correlation|session|span|ray|run|job|req)[ _-]?id\W{1,4}[\w:-]+/g],
  // Speeds, a kernel's clock, the pid in a log line, and a client's port.
  [/b\/s/, /[\d.]{1,9} ?[kmg]i?b\/s/g],
  [/\d\]/, /\[ *\d+\.\d+\]|\[\d+\]:|\[\d{3,}\]|^\[\d+\]/gm],
  [/:\d{5}/, /:[3-6]\d{4}\b/g],
];
/** Words before a number that counts runs or names a process, and after one that is a duration. */
const COUNTERS = setOf(
  "id pid ppid tid process thread worker attempt retry try seed job run session request req trace txn transaction " +
    "connection container goroutine node elapsed duration took time timestamp ms",
);
const UNITS = setOf("ns us µs ms s sec secs second seconds millisecond milliseconds m min mins minute minutes h");
/** What a shell says after the pid of a process that died. */
const DEATHS = setOf("segmentation killed aborted terminated");
/** A word with a digit in it, together with the fraction or file extension after it. */
const NUMBERED = /(?<![a-z\d])[a-z]*\d[a-z\d]*(?:[.,/]\d[a-z\d]*)*(?:\.[a-z])?/g;

function isVolatile(word: string, before: string, after: string): boolean {
  if (word.at(-2) === "." && /[a-z]$/.test(word)) return false;
  const [first = "", ...rest] = word.split(/[\d.,/]+/);
  const units = rest.filter(Boolean);
  if (first === "" && units.length > 0 && units.every((unit) => UNITS.has(unit))) return true;
  const next = first === "" && after.startsWith(" ") ? (after.split(/[^a-zµ]/, 2)[1] ?? "") : "";
  if (UNITS.has(next) || DEATHS.has(next)) return true;
  if (
    COUNTERS.has(
      before
        .split(/[^a-z\d\n]/)
        .findLast(Boolean)
        ?.split("\n")
        .at(-1) ?? "",
    )
  )
    return true;
  // An id is long, and is hexadecimal or goes back and forth between letters and digits.
  return word.length >= 6 && (!/[^0-9a-f]/.test(word) || (word.length >= 8 && units.length >= 2));
}

const TEMP_NAME = /(?:\/tmp\/|\/var\/folders\/\S+?\/T\/|\\Temp\\)([^\s'"`:)]+)/g;
/** A part of a temporary path that a program made up, unlike `/tmp/build/main.c`. */
const MADE_UP = /^\.?te?mp|\d|[a-z][A-Z]|[A-Z]{2}|[-_.][A-Za-z]{6,}$/;
const POSITION = /([a-z>])(?::\d+(?::\d+)?|[([]\d+, ?\d+[)\]])|(?:line|column|col) \d+|^\d+:\d+|\+0x\w+/g;

function withoutTempNames(text: string, input: string): string {
  if (!text.includes("/tmp/") && !text.includes("/T/") && !text.includes("\\Temp\\")) return text;
  const masked = (rest: string): string[] => rest.split(/[/\\]/).map((part) => (MADE_UP.test(part) ? "#" : part));
  return text.replace(TEMP_NAME, (path, rest: string) =>
    input.includes(path) ? path : `/tmp/${masked(rest).join("/")}`,
  );
}

/** In lower case, with times, durations, ids, pids and temporary paths masked. A path that the agent typed is kept. */
export function withoutVolatile(text: string, input: string): string {
  let masked = withoutTempNames(text, input).toLowerCase();
  if (!/\d/.test(masked) && !masked.includes("id")) return masked;
  for (const [sign, pattern] of VOLATILE) if (sign.test(masked)) masked = masked.replace(pattern, "#");
  return masked.replace(NUMBERED, (word, at: number) => {
    const end = at + word.length;
    return isVolatile(word, masked.slice(Math.max(0, at - 16), at), masked.slice(end, end + 14)) ? "#" : word;
  });
}

/** An edit above an error shifts its line number, and that does not make it another error. */
export function withoutPositions(line: string): string {
  return /\d/.test(line) ? line.replace(POSITION, "$1") : line;
}

/** Masks every number except those that tell how far a job has come. */
export function withoutNumbers(text: string): string {
  return text.replace(/\d+(?:\/| of )\d+|[\d.]+%|(\d+)/g, (match, plain?: string) =>
    plain === undefined ? match : "#",
  );
}
