import { replacing } from "../../finding";
import { readFrontmatter } from "../../markdown/frontmatter";
import type { Page } from "../../markdown/page";
import { repeats } from "../../markdown/yaml";
import type { Report, Rule } from "../../rule";
import { profileOf } from "./hosts";
import { t } from "../../../text/l10n";

const UNQUOTED = /^([\w-]+: +)([^\s"'[{|>].*)$/;

function invalid(page: Page, offset: number, reason: string): Report {
  const { lines, subject } = page;
  const line = lines.at(offset);
  const span = lines.span(line);
  const [, key = "", value = ""] = UNQUOTED.exec(lines.get(line)) ?? [];
  const hasColon = /: |:$/.test(value);
  const valueSpan = { start: span.start + key.length, end: span.end };
  const fix = hasColon ? replacing(valueSpan, JSON.stringify(value.trim()), t("Put the value in quotes")) : undefined;
  // Hermes and Claude Code fall back on reading line by line.
  const { title, lenient, forgiving = false } = profileOf(subject);
  const recovers = lenient || forgiving;
  const cause = hasColon ? t("a value that holds a colon needs quotes") : reason;
  const message = recovers
    ? t("The frontmatter is not valid YAML: {cause}. {agent} may misread the skill.", { cause, agent: title })
    : t("The frontmatter is not valid YAML: {cause}. {agent} may skip the skill.", { cause, agent: title });
  return { ...span, message, severity: recovers ? "warning" : "error", fix };
}

export const frontmatterSyntax: Rule = {
  id: "frontmatter/syntax",
  severity: "error",
  why: () => t("The frontmatter is not valid YAML, so an agent may skip or misread the skill."),
  instead: () => t("Correct it; most often a value with a colon needs quotes."),
  appliesTo: ["skill"],
  check(page) {
    if (page.opensFrontmatter && !page.frontmatter)
      return [{ ...page.lines.span(0), message: t("The frontmatter is never closed. End it with a line of ---.") }];
    const { fields, fault } = readFrontmatter(page);
    if (fault) return [invalid(page, fault.at, fault.reason)];
    return repeats(fields, ({ key }) => key).map(({ key, keySpan }) =>
      invalid(page, keySpan.start, t('"{key}" is given twice', { key })),
    );
  },
};
