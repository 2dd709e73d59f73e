import type { RuleInfo } from "../rule";
import { t } from "../../text/l10n";

/** What can be wrong with a blacklist. The parser reports these as it reads, and they cannot be turned off. */
export const FAULTS = {
  syntax: {
    id: "blacklist/syntax",
    severity: "error",
    why: () => t("The blacklist is not valid YAML, so the last good rules stay in force."),
    instead: () => t("Correct it."),
  },
  unknownKey: {
    id: "blacklist/unknown-key",
    severity: "warning",
    why: () => t("This key means nothing here, and is ignored."),
    instead: () => t("Use one of those that completion offers."),
  },
  invalidValue: {
    id: "blacklist/invalid-value",
    severity: "error",
    why: () => t("This value cannot be used, so the last good rules stay in force."),
    instead: () => t("Give the kind of value that the key takes."),
  },
  duplicate: {
    id: "blacklist/duplicate",
    severity: "warning",
    why: () => t("This is listed twice."),
    instead: () => t("Keep one."),
  },
  invalidPattern: {
    id: "blacklist/invalid-pattern",
    severity: "error",
    why: () => t("This is not a regular expression."),
    instead: () => t("Correct it, or list it under phrases."),
  },
  slowPattern: {
    id: "blacklist/slow-pattern",
    severity: "error",
    why: () => t("This pattern can take so long that it would hang the check."),
    instead: () => t("Let each piece of text match in one way only."),
  },
  example: {
    id: "blacklist/example",
    severity: "warning",
    why: () => t("The rule does not do what its example says."),
    instead: () => t("Change the rule or the example."),
  },
  unknownSkill: {
    id: "blacklist/unknown-skill",
    severity: "warning",
    why: () => t("No skill of this name is installed."),
    instead: () => t("Check the spelling."),
    usesMachine: true,
  },
} satisfies Record<string, RuleInfo>;
