import { redactAsIn } from "../text/redact";
import { EMPTY_BLACKLIST, graded, isAllowed } from "./blacklist/blacklist";
import { customFindings } from "./blacklist/custom";
import { parseBlacklist } from "./blacklist/parse";
import { canBeSuppressed, isSuspicion, isUsersOwn, type Finding } from "./finding";
import { skillNames } from "./markdown/frontmatter";
import { finding, type Rule, type Surroundings } from "./rule";
import { RULES } from "./rules";
import { UNCHECKED } from "./rules/safety/unchecked";
import { verdictOf, type Verdict } from "./rules/safety/verdict";
import { SIZE_LIMIT, type Subject } from "./subject";
import { suppressionsOf } from "./suppression";
import { Page } from "./markdown/page";
import { t } from "../text/l10n";

export interface Result {
  findings: Finding[];
  /** What the text's own comments hide. */
  suppressed?: Finding[];
  /** From the safety rules, whatever the text's own comments suppress: a skill cannot vouch for itself. */
  verdict: Verdict;
}

/** The result for a file that could not be read as text. `reason` completes "This file …". */
export function unchecked(reason: string, blacklist = EMPTY_BLACKLIST): Result {
  return partlyChecked(t("This file {reason}, so it was not checked.", { reason }), blacklist);
}

export function partlyChecked(message: string, blacklist = EMPTY_BLACKLIST): Result {
  const found = graded(finding(UNCHECKED, { start: 0, end: 0, message }), blacklist);
  const findings = found ? [found] : [];
  return { findings, verdict: verdictOf(findings) };
}

export function tooLarge(): string {
  return t("is over the limit of {count} MB", { count: SIZE_LIMIT / 1024 / 1024 });
}

/** The rules that can judge a piece of a file. */
const CONTENT_RULES = RULES.filter(({ id }) => /^(?:safety|lesson)\//.test(id));

function outranks(found: Finding, earlier: Finding | undefined): boolean {
  return !earlier || found.evidence !== undefined || (isSuspicion(earlier) && !isSuspicion(found));
}

function* findingsOf(page: Page, rules: readonly Rule[], surroundings: Surroundings): Generator<Finding> {
  const { kind } = page.subject;
  const bySentence = new Map<number, Finding>();
  for (const rule of rules) {
    if (rule.appliesTo?.includes(kind) === false) continue;
    for (const { sentence, ...report } of rule.check(page, surroundings)) {
      const found = finding(rule, report);
      if (sentence === undefined) yield found;
      else if (outranks(found, bySentence.get(sentence))) bySentence.set(sentence, found);
    }
  }
  yield* bySentence.values();
  if (kind !== "instructions") yield* customFindings(page.text, surroundings.blacklist?.rules ?? []);
}

/** Applies the user's severities and exceptions, and puts the findings in reading order. */
function tuned(page: Page, findings: Iterable<Finding>, blacklist = EMPTY_BLACKLIST): Finding[] {
  const { lines } = page;
  const skills = skillNames(page);
  const around = ({ start, end }: Finding): string =>
    page.text.slice(Math.max(lines.start(lines.at(start)), start - 200), Math.min(lines.end(lines.at(end)), end + 200));
  return [...findings]
    .flatMap((found) => graded(found, blacklist) ?? [])
    .filter(
      (found) =>
        found.rule === "blacklist/blocked-skill" || !isAllowed(blacklist, found.rule, () => around(found), skills),
    )
    .map((found) => ({ ...found, message: redactAsIn(around(found), found.message) }))
    .sort((a, b) => a.start - b.start);
}

/** Checks a whole file. */
export function lintText(text: string, subject: Subject, surroundings: Surroundings = {}, rules = RULES): Result {
  if (text.length > SIZE_LIMIT) return unchecked(tooLarge(), surroundings.blacklist);
  if (text.includes("\0")) return unchecked(t("is binary"), surroundings.blacklist);
  if (subject.kind === "blacklist") {
    const { findings } = parseBlacklist(text, surroundings.installedSkills);
    return { findings: findings.sort((a, b) => a.start - b.start), verdict: "safe" };
  }
  const page = new Page(text, subject);
  const all = tuned(page, findingsOf(page, rules, surroundings), surroundings.blacklist);
  const isSuppressed = suppressionsOf(page);
  const suppressed = new Set(all.filter((found) => canBeSuppressed(found) && isSuppressed(found)));
  return {
    findings: all.filter((found) => !suppressed.has(found)),
    suppressed: [...suppressed],
    verdict: verdictOf(all),
  };
}

export interface NewTextResult {
  /** From the user's own rules. */
  own: Finding[];
  /** From the built-in `lesson/*` rules. */
  lessons: Finding[];
  safety: Finding[];
  verdict: Verdict;
}

/** Checks a piece of text that an agent is about to save. It need not be a whole file, and its comments suppress nothing. */
export function lintNewText(text: string, subject: Subject, surroundings: Surroundings = {}): NewTextResult {
  const page = new Page(text.slice(0, SIZE_LIMIT), subject);
  const rest = text.length > SIZE_LIMIT ? unchecked(tooLarge()).findings : [];
  const all = tuned(page, [...findingsOf(page, CONTENT_RULES, surroundings), ...rest], surroundings.blacklist);
  const family = (name: string): Finding[] => all.filter(({ rule }) => rule.startsWith(name));
  return {
    own: all.filter(isUsersOwn),
    lessons: family("lesson/"),
    safety: family("safety/"),
    verdict: verdictOf(all),
  };
}
