import type { RuleInfo } from "../rule";

/** What can be wrong with a blacklist. The parser reports these as it reads, and they cannot be turned off. */
export const FAULTS = {
  syntax: {
    id: "blacklist/syntax",
    severity: "error",
    why: "The blacklist is not valid YAML, so the last good rules stay in force.",
    instead: "Correct it.",
  },
  unknownKey: {
    id: "blacklist/unknown-key",
    severity: "warning",
    why: "This key means nothing here, and is ignored.",
    instead: "Use one of those that completion offers.",
  },
  invalidValue: {
    id: "blacklist/invalid-value",
    severity: "error",
    why: "This value cannot be used, so the last good rules stay in force.",
    instead: "Give the kind of value that the key takes.",
  },
  duplicate: {
    id: "blacklist/duplicate",
    severity: "warning",
    why: "This is listed twice.",
    instead: "Keep one.",
  },
  invalidPattern: {
    id: "blacklist/invalid-pattern",
    severity: "error",
    why: "This is not a regular expression.",
    instead: "Correct it, or list it under phrases.",
  },
  slowPattern: {
    id: "blacklist/slow-pattern",
    severity: "error",
    why: "This pattern can take so long that it would hang the check.",
    instead: "Let each piece of text match in one way only.",
  },
  example: {
    id: "blacklist/example",
    severity: "warning",
    why: "The rule does not do what its example says.",
    instead: "Change the rule or the example.",
  },
  unknownSkill: {
    id: "blacklist/unknown-skill",
    severity: "warning",
    why: "No skill of this name is installed.",
    instead: "Check the spelling.",
    usesMachine: true,
  },
} satisfies Record<string, RuleInfo>;
