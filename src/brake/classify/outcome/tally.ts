const FAILURES = ["fail", "error"];
/** Things that tools count. A falling count shows progress, but a count above zero does not prove a failure. */
const LEFTOVERS = ["problem", "issue", "offense", "violation", "remaining", "left", "still"];
/**
 * Matches a count such as "3 errors". A singular counts only after 1, which excludes "404 error". The number in "port
 * 5432 failed" is excluded too.
 */
const COUNT_BEFORE =
  /(?<![\w.:#-]|\b(?:port|job|task|step|attempt|request|process|worker|line) )(?:\d+(?:(?: of |\/)\d+)? (?:\w+ )?(?:fail(?:ed|ing|ures)|(?:error|problem|issue|offense|violation)(?:s|\(s\))|remaining|left|still)|[01] (?:\w+ )?(?:failure|error|problem|issue))(?!\w)/g;
const COUNT_AFTER = /(?:failures|errors|failed|fail)(?:=|: ?| (?=\d+$))\d+(?=[,) ]|$)/g;

function sumIn(lines: string[], nouns: string[]): number | undefined {
  const hasNoun = (text: string): boolean => nouns.some((noun) => text.includes(noun));
  const counts = lines
    .map((line) => line.toLowerCase().replaceAll("expected fail", ""))
    .filter((line) => hasNoun(line) && /\d/.test(line) && !"✓✔√".includes(line.charAt(0)))
    .flatMap((line) => [COUNT_BEFORE, COUNT_AFTER].flatMap((pattern) => line.match(pattern) ?? []))
    .filter(hasNoun);
  return counts.length === 0 ? undefined : counts.reduce((sum, text) => sum + Number(/\d+/.exec(text)?.[0]), 0);
}

/** The number of problems, if the output gives one. */
export function tallyOf(lines: string[]): number | undefined {
  const counted = sumIn(lines, [...FAILURES, ...LEFTOVERS]);
  const score = lines.findLast((line) => line.includes("pass"));
  const [, passed, all] = (score && /(\d+)(?: of |\/)(\d+)/.exec(score)) ?? [];
  return counted ?? (all === undefined ? undefined : Number(all) - Number(passed));
}

/** How many tests or checks failed, where the output counts them. */
export function failuresIn(lines: string[]): number | undefined {
  return sumIn(lines, FAILURES);
}

/** How many tests passed, where the output counts them. */
export function passesIn(lines: string[]): number | undefined {
  const counts = lines
    .filter((line) => line.includes(" pass"))
    .flatMap((line) => line.match(/\b\d+(?= pass(?:ed|ing)?\b)/g) ?? []);
  return counts.length === 0 ? undefined : counts.reduce((sum, count) => sum + Number(count), 0);
}
