import type { Finding } from "../../finding";
import { t } from "../../../text/l10n";

export type Verdict = "safe" | "caution" | "dangerous";

export function verdictText(verdict: Verdict | "unchecked"): string {
  return { safe: t("safe"), caution: t("caution"), dangerous: t("dangerous"), unchecked: t("unchecked") }[verdict];
}

/** Any safety error makes a skill dangerous, and any safety warning calls for caution. */
export function verdictOf(findings: readonly Pick<Finding, "rule" | "severity">[]): Verdict {
  const severities = new Set(findings.filter(({ rule }) => rule.startsWith("safety/")).map(({ severity }) => severity));
  if (severities.has("error")) return "dangerous";
  return severities.has("warning") ? "caution" : "safe";
}

/** A skill's verdict, from those of its files. */
export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return (["dangerous", "caution"] as const).find((verdict) => verdicts.includes(verdict)) ?? "safe";
}
