import { setOf } from "../../../shell/programs";
import { namesForeignError } from "./languages";
import { tallyOf } from "./tally";

/** Words that say that something went wrong. They are looked up, since one large pattern is slow to compile. */
const ERROR_WORDS = setOf(
  "fail failed failure fails failing fatal panic panicked cannot can't couldn't unable denied refused invalid unknown " +
    "unrecognized undefined unexpected missing killed assert assertion expected received rejected unauthorized " +
    "forbidden conflict err errors exceptions",
);
const ERROR_PHRASES = [
  "could not",
  "not found",
  "no such",
  "no rule",
  "no match",
  "not recognized",
  "not exist",
  "n't exist",
  "not permitted",
  "no space",
  "timed out",
  "segmentation fault",
];
/** How test runners, compilers and linters open such a line. */
const ERROR_OPENING = /^(?:E {2}|[✕✗✘×●] |not ok |[^\s:]+\.\w+:\d+:\d+: )/;
/** Source code, stack frames, warnings and passed tests, which may hold such words without reporting anything. */
const BYSTANDER =
  /^(?:at |File "|[>|+#]|\d+ *\||raise |except\b|throw |catch\b|try\b|return |def |class |import |from \S+ import|if |self\.|print|assert[ (]|[✓✔√]|ok |PASS|(?:help|hint|note)\b)|\b(?:warn(?:ing)?|note):|Warning\b|\bWARN|\.\.\. ok$|\bPASSED\b/;
/** The fields that Node and TAP print after an error's message. They give its kind, which different errors share. */
const ERROR_FIELD = /^"?(?:name|code|type|failureType|operator)"?: ['"][\w.]+['"],?$/;
/** Summary lines that say that something failed, but not what. They are skipped, since different errors share them. */
const WRAPPERS: readonly [sign: string, pattern?: RegExp][] = [
  ["*** ", /error \d/],
  ["npm err", /^npm \S+(?: (?:code|errno|path|command|syscall|lifecycle|a complete|workspace|location)\b.*)?$/],
  ["exit", /exit(?:ed with)? (?:code|status)/],
  [
    "fail",
    /(?:build|compilation|tests?|run) fail(?:ed|ure)\W*(?:in .*|with an exception.|to rerun.*)?$|^fail\s+\S+\s+\S+$/,
  ],
  ...[
    "collect2",
    "non-zero",
    "command failed",
    "could not compile",
    "aborting due",
    "for more information",
    "above exception",
    "failed to push some refs",
    "execution failed for task",
    "exited-with-error",
  ].map((sign): [string] => [sign]),
];
/** A line of these words alone, after a tag such as `[lint]`, says no more than the exit code. */
const EMPTY_WORDS = setOf(
  "error errors err fatal fail failed failure failing exit exited code status with the a an some one or more of task " +
    "tasks job step script command process run running build check checks test tests lint hook was were has have is " +
    "emitted occurred found finished ended aborted aborting while during see above below for details elifecycle",
);
const ADVICE = /^(?:hint|help|note):/;
const HEADING =
  /^[^\w\u0400-\u1fff\u3040-\ud7ff]*(?:errors?|fail(?:ed|ures?)?|failed tests)[^\w\u0400-\u1fff\u3040-\ud7ff]*$/;

/** What an output says went wrong. */
export interface Errors {
  /** The lines that each name an error, in order. */
  named: string[];
  /** The line to show. */
  shownLine: string | undefined;
  /** It says that something failed, and no line names the error. */
  onlyWrapped: boolean;
  /** How many tests or checks failed, where it says so. */
  failedCount: number | undefined;
  /** Where a traceback ends: its file, line number and line of code. */
  traceback: [string, string, string] | undefined;
  /** The output ends by saying that the command timed out. */
  timedOut: boolean;
}

function namesError(line: string): boolean {
  const lower = line.toLowerCase();
  // A word within a path or a name, as in `src/missing.ts`, does not count.
  const words = lower.split(/[^\w'/.-]+|[.'](?= |$)/);
  const isError = (word: string): boolean =>
    ERROR_WORDS.has(word) || word.endsWith("error") || word.endsWith("exception");
  if (words.some(isError) || ERROR_PHRASES.some((phrase) => lower.includes(phrase))) return true;
  return ERROR_OPENING.test(line) || namesForeignError(lower);
}

function isWrapper(line: string): boolean {
  const lower = line.toLowerCase();
  if (tallyOf([line]) !== undefined || (lower.length < 100 && HEADING.test(lower))) return true;
  const content = lower.replace(/^\[[^\]]*\]/, "");
  if (content.split(/[\s!-/:-@[-`{-~×✕✗✘❌]+/u).every((word) => /^\d{0,2}$/.test(word) || EMPTY_WORDS.has(word)))
    return true;
  return WRAPPERS.some(([sign, pattern]) => lower.includes(sign) && (pattern?.test(lower) ?? true));
}

function isTimeoutNotice(line = ""): boolean {
  const lower = line.toLowerCase();
  return (
    lower.includes("command") &&
    ["timed out", "timeout", "time limit", "deadline exceeded"].some((words) => lower.includes(words))
  );
}

/** A bare `AssertionError` is told from another by the line of code before it. */
function withContext(line: string, before: string[]): string {
  const code = /^[\w.]+(?:Error|Exception):?$/.test(line) ? before.findLast((other) => /\w/.test(other)) : undefined;
  return code === undefined ? line : `${line} at ${code}`;
}

/** Python prints the innermost frame last, with its code. JavaScript, Java and Rust print it first, without. */
function siteOf(lines: string[]): Errors["traceback"] {
  const last = lines.findLastIndex((line) => line.startsWith('File "'));
  const [, file, number = ""] = /^File "(.*)", line (\d+)/.exec(lines[last] ?? "") ?? [];
  if (file !== undefined) return [file, number, lines[last + 1] ?? ""];
  const frame = lines.find((line) => (line.startsWith("at ") || line.startsWith("--> ")) && !/node[:_]/.test(line));
  const [, path, row = ""] = (frame && /([^\s(]+\.[a-z]+):(\d+)/.exec(frame)) ?? [];
  return path === undefined ? undefined : [path, row, ""];
}

export function errorsOf(lines: string[]): Errors {
  const named: string[] = [];
  let wrapper: string | undefined;
  const otherLines: string[] = [];
  lines.forEach((line, i) => {
    const isSource = lines[i - 1]?.startsWith('File "') === true && !/^[\w.]+(?:Error|Exception)\b/.test(line);
    if (isSource || BYSTANDER.test(line) || (lines.length > 4 && ERROR_FIELD.test(line))) return;
    if (!namesError(line)) otherLines.push(line);
    else if (isWrapper(line)) wrapper = line;
    else named.push(withContext(line, lines.slice(Math.max(0, i - 2), i)));
  });
  // In a short output, the text before the summary line is taken as the error, however it is worded.
  const cause =
    lines.length <= 4 ? otherLines.findLast((line) => lines.indexOf(line) < lines.indexOf(wrapper ?? "")) : undefined;
  const notice = [lines.at(-1), lines[0]].find(isTimeoutNotice);
  return {
    named,
    traceback: siteOf(lines),
    shownLine:
      notice ?? named.at(-1) ?? (wrapper && (cause ?? wrapper)) ?? lines.findLast((line) => !ADVICE.test(line)),
    onlyWrapped: named.length === 0 && wrapper !== undefined,
    failedCount: tallyOf(lines),
    timedOut: notice !== undefined,
  };
}
