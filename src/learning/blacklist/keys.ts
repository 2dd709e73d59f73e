/** The keys of blacklist.yaml and what each is for. Checking, completion and hovers all read these. */
export const TOP_KEYS = {
  version: "The format of this file: 1.",
  severity: "Sets a built-in rule, or a family such as lesson/*, to error, warning, info or off.",
  rules: "Your own rules. No comment in a checked file can silence them.",
  allow: "Exceptions. A finding is dropped when it meets all the conditions of one.",
  blockedSkills: "Names of skills that must not be loaded.",
};

export const RULE_KEYS = {
  id: "A name of lower-case letters, digits and hyphens. The rule reports as blacklist/custom/ID.",
  message: "What to tell the agent and the reader: why not, and what to save instead.",
  severity: "error, warning (the default) or info.",
  phrases: "Text to find, in any case and across wrapped lines.",
  patterns: "JavaScript regular expressions to find, in any case.",
  mustMatch: "Examples that the rule must find. They are checked as you type.",
  mustNotMatch: "Examples that the rule must leave alone.",
};

export const ALLOW_KEYS = {
  rule: "Only findings of this rule, or of a family such as lesson/*.",
  text: "Only findings whose underlined text, or whose line, holds this.",
  skill: "Only findings in this skill.",
  reason: "A note for yourself.",
};

export const SEVERITIES = ["error", "warning", "info"] as const;
export const LEVELS = [...SEVERITIES, "off"] as const;
