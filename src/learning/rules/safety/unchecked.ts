import type { RuleInfo } from "../../rule";
import { t } from "../../../text/l10n";

/** Reported in place of all checks, for a file that cannot be read as text. */
export const UNCHECKED: RuleInfo = {
  id: "safety/unchecked",
  severity: "warning",
  why: () => t("This file could not be checked, so anything may be in it."),
  instead: () => t("Keep skills and memories as text of a modest size."),
};
