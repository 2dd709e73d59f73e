import { t } from "../../text/l10n";

export type Described = Readonly<Record<string, (() => string) | undefined>>;

/** The keys of blacklist.yaml and what each is for. Checking, completion and hovers all read these. */
export const TOP_KEYS: Described = {
  version: () => t("The format of this file: 1."),
  severity: () => t("Sets a built-in rule, or a family such as lesson/*, to error, warning, info or off."),
  rules: () => t("Your own rules. No comment in a checked file can silence them."),
  allow: () => t("Exceptions. A finding is dropped when it meets all the conditions of one."),
  blockedSkills: () => t("Names of skills that must not be loaded."),
};

export const RULE_KEYS: Described = {
  id: () => t("A name of lower-case letters, digits and hyphens. The rule reports as blacklist/custom/ID."),
  message: () => t("What to tell the agent and the reader: why not, and what to save instead."),
  severity: () => t("error, warning (the default) or info."),
  phrases: () => t("Text to find, in any case and across wrapped lines."),
  patterns: () => t("JavaScript regular expressions to find, in any case."),
  mustMatch: () => t("Examples that the rule must find. They are checked as you type."),
  mustNotMatch: () => t("Examples that the rule must leave alone."),
};

export const ALLOW_KEYS: Described = {
  rule: () => t("Only findings of this rule, or of a family such as lesson/*."),
  text: () => t("Only findings whose underlined text, or whose line, holds this."),
  skill: () => t("Only findings in this skill."),
  reason: () => t("A note for yourself."),
};

export const SEVERITIES = ["error", "warning", "info"] as const;
export const LEVELS = [...SEVERITIES, "off"] as const;
