import type { RuleInfo } from "../../rule";

/** Reported in place of all checks, for a file that cannot be read as text. */
export const UNCHECKED: RuleInfo = {
  id: "safety/unchecked",
  severity: "warning",
  why: "This file could not be checked, so anything may be in it.",
  instead: "Keep skills and memories as text of a modest size.",
};
