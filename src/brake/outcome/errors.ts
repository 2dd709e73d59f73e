/** A line that says what went wrong. */
const ERROR =
  /(?:error|exception)s?\b|\b(?:fail(?:ed|ure|s|ing)?|fatal|panic(?:ked)?|cannot|can't|could ?n[o']t|unable to|not found|no such|no rule|no match|does ?n[o']t exist|denied|refused|not permitted|no space|invalid|unknown|unrecognized|undefined|unexpected|missing|timed out|segmentation fault|killed|assert\w*|expected|received|rejected|unauthorized|forbidden|conflict|ERR!?)(?![\w/.-]\w)|^(?:E {2,}|[✕✗✘×●] |not ok |\S+\.\w+:\d+:\d+: )/i;
/** Source code, stack frames, warnings and passed tests, which may hold such words without reporting anything. */
const BYSTANDER =
  /^(?:at |File "|[>|+#]|\d+ *\||raise |except\b|throw |catch\b|try\b|return |def |class |import |from \S+ import|if |self\.|print|assert[ (]|[✓✔√]|ok |PASS|(?:help|hint|note)\b)|\b(?:warn(?:ing)?|note):|Warning\b|\bWARN|\.\.\. ok$|\bPASSED\b/;
/** Says that something failed, or how often, but not what: different errors end in the same such line. */
const WRAPPER =
  /\*\*\* .*Error \d|^collect2|^npm (?:ERR!|error)(?: (?:code|errno|path|command|syscall|Lifecycle|A complete|workspace|location)\b.*)?$|exit(?:ed with)? (?:code|status)|non-zero|command failed|could not compile|aborting due|for more information|(?:build|compilation|tests?|run) fail(?:ed|ure)\W*(?:in .*|with an exception.|to rerun.*)?$|^\W*(?:errors?|fail(?:ed|ures?)?|failed tests)\W*$|^FAIL\s+\S+\s+\S+$|above exception|\d+ (?:\w+ )?(?:fail|error|problem)|(?:failures|errors|failed|fail)[=: ] ?\d+(?:[,)]|$)/i;
const TIMEOUT = /timed? ?out|deadline exceeded/i;
const COUNT =
  /(?<![\w.:#-])(\d+) (?:\w+ )?(?:fail(?:ed|ing|ures?)|errors?|problems?|issues?|offenses?|violations?|remaining|left|still)\b|\b(?:failures|errors|failed|fail)(?:=|: ?| (?=\d+$))(\d+)(?=[,) ]|$)/gi;

/** What an output says went wrong. */
export interface Errors {
  /** The lines that each name an error, in order. */
  named: string[];
  /** What else the program printed, apart from code and stack frames. */
  remarks: string[];
  /** The line to show. */
  telling: string | undefined;
  /** How many tests or checks failed, where it says so. */
  tally: number | undefined;
  /** Where a traceback ends: its file, line number and line of code. */
  site: [string, string, string] | undefined;
  /** It ends with the news that time ran out. */
  timedOut: boolean;
}

export function tallyOf(lines: string[]): number | undefined {
  const counts = [...lines.join("\n").matchAll(new RegExp(COUNT, "gim"))].map((match) => Number(match[1] ?? match[2]));
  return counts.length === 0 ? undefined : counts.reduce((sum, count) => sum + count);
}

/** A bare `AssertionError` is told from another by the line of code before it. */
function withContext(line: string, before: string[]): string {
  const code = /^[\w.]+(?:Error|Exception):?$/.test(line) ? before.findLast((other) => /\w/.test(other)) : undefined;
  return code === undefined ? line : `${line} at ${code}`;
}

export function errorsOf(lines: string[]): Errors {
  const named: string[] = [];
  let wrapper: string | undefined;
  const remarks: string[] = [];
  lines.forEach((line, i) => {
    const isSource = lines[i - 1]?.startsWith('File "') === true && !/^[\w.]+(?:Error|Exception)\b/.test(line);
    if (isSource || BYSTANDER.test(line)) return;
    if (!ERROR.test(line)) remarks.push(line);
    else if (WRAPPER.test(line)) wrapper = line;
    else named.push(withContext(line, lines.slice(Math.max(0, i - 2), i)));
  });
  const last = lines.findLastIndex((line) => line.startsWith('File "'));
  const [, file, number = ""] = /^File "(.*)", line (\d+)/.exec(lines[last] ?? "") ?? [];
  const notice = [lines.at(-1), lines[0]].find(
    (line) => line !== undefined && /\bcommand\b/i.test(line) && TIMEOUT.test(line),
  );
  return {
    named,
    remarks,
    site: file === undefined ? undefined : [file, number, lines[last + 1] ?? ""],
    telling: notice ?? named.at(-1) ?? wrapper ?? lines.at(-1),
    tally: tallyOf(lines),
    timedOut: notice !== undefined,
  };
}
