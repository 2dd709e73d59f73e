import type { Finding, Severity } from "../finding";
import { Lines } from "../markdown/lines";
import { nodeSpan, scalarOf, unclosedQuote } from "../markdown/yaml";
import { finding } from "../rule";
import { RULES } from "../rules";
import { UNCHECKED } from "../rules/safety/unchecked";
import { comparable, isAmong, type Blacklist, type Exception } from "./blacklist";
import { FAULTS } from "./faults";
import { parseIndented } from "./indents";
import { ALLOW_KEYS, LEVELS, TOP_KEYS } from "./keys";
import { readRule } from "./read-rule";
import { Reader, type Text, type Value } from "./reader";
import { t } from "../../text/l10n";

export interface ParsedBlacklist {
  /** Missing while the file has an error. */
  blacklist?: Blacklist;
  findings: Finding[];
}

/** What may stand where a rule is named. The file's own checks cannot be turned off. */
export const RULE_NAMES: readonly string[] = [
  ...[...RULES, UNCHECKED].map(({ id }) => id).filter((id) => !id.startsWith("blacklist/")),
  ...["lesson", "safety", "frontmatter", "instructions"].map((family) => `${family}/*`),
];

function notARule(names: { key: string; parent: string }): string {
  return t('"{key}" is not a built-in rule in {parent}, and is ignored.', names);
}

function checkSkill(reader: Reader, skill: Text, installed: (() => readonly string[]) | undefined): void {
  const names = installed?.();
  if (!names || isAmong(skill.text, names)) return;
  reader.unknown(FAULTS.unknownSkill, skill, names, t('No skill named "{skill}" is installed.', { skill: skill.text }));
}

function readException(
  reader: Reader,
  value: Value,
  ruleNames: readonly string[],
): { exception: Exception; skill?: Text } {
  const fields = reader.map(value, Object.keys(ALLOW_KEYS));
  const [rule, text, skill] = ["rule", "text", "skill"].map((key) => reader.text(fields.get(key)));
  if (rule && !ruleNames.includes(rule.text))
    reader.unknown(FAULTS.unknownKey, rule, ruleNames, t('There is no rule "{rule}".', { rule: rule.text }));
  // A condition lost to a typing slip would allow far more than was meant.
  if (!text && !skill)
    reader.report(
      FAULTS.invalidValue,
      value.span,
      t('An exception needs "text" or "skill". To turn a rule off, use "severity".'),
    );
  return { exception: { rule: rule?.text, text: text && comparable(text.text), skill: skill?.text }, skill };
}

/** `installed` gives the names of the skills on this machine, and is called only if the file names one. */
export function parseBlacklist(text: string, installed?: () => readonly string[]): ParsedBlacklist {
  const { contents, errors } = parseIndented(text);
  const [error] = errors;
  if (error) {
    const lines = new Lines(text);
    const at = unclosedQuote(text, contents, error.pos[0]) ?? Math.min(error.pos[0], text.trimEnd().length);
    const span = lines.span(lines.at(at));
    const cause = text.startsWith("```", span.start)
      ? t("a line of backticks belongs to Markdown, so take it out")
      : error.message;
    const message = t("This is not valid YAML: {cause}. The last good rules stay in force.", { cause });
    return { findings: [finding(FAULTS.syntax, { ...span, message })] };
  }
  const reader = new Reader();
  const top = reader.map(
    { key: t("the blacklist"), node: contents, span: nodeSpan(contents) ?? { start: 0, end: 0 } },
    Object.keys(TOP_KEYS),
  );
  const version = top.get("version");
  if (version && String(scalarOf(version.node)) !== "1")
    reader.report(FAULTS.invalidValue, version.span, t("This release reads version 1 of the format only."));

  const severity = new Map<string, Severity | "off">();
  for (const [rule, value] of reader.map(top.get("severity"), RULE_NAMES, notARule)) {
    const level = reader.choice(value, LEVELS);
    if (level) severity.set(rule, level);
  }
  const rules = reader.list(top.get("rules")).flatMap((value) => readRule(reader, value) ?? []);
  reader.distinct(rules.map(({ id }) => id));
  const ruleNames = [...RULE_NAMES, ...rules.map(({ id }) => `blacklist/custom/${id.text}`)];
  const allowed = reader
    .list(top.get("allow"))
    .map((value) => ({ ...value.span, ...readException(reader, value, ruleNames) }));
  reader.distinct(allowed.map(({ start, end, exception }) => ({ start, end, text: JSON.stringify(exception) })));
  const blocked = reader.texts(top.get("blockedSkills"));
  for (const skill of [...blocked, ...allowed.flatMap(({ skill }) => skill ?? [])])
    checkSkill(reader, skill, installed);

  const { findings } = reader;
  if (findings.some((found) => found.severity === "error")) return { findings };
  const allow = allowed.map(({ exception }) => exception);
  return {
    findings,
    blacklist: {
      severity,
      rules: rules.map(({ rule }) => rule),
      allow,
      blockedSkills: blocked.map((skill) => skill.text),
    },
  };
}
