import { counted } from "./counted";
import { t } from "./l10n";

// Numbers as the Agents view and the timeline page show them.

export function spanText(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 120) return t("{count} s", { count: seconds });
  if (seconds < 2 * 3600) return t("{count} min", { count: Math.round(seconds / 60) });
  if (seconds < 48 * 3600) return t("{count} h", { count: Math.round(seconds / 3600) });
  return t("{count} days", { count: Math.round(seconds / 86_400) });
}

/** No finer than a minute, so that what shows it need not be redrawn every second. */
export function ageText(ms: number): string {
  if (ms < 120_000) return ms < 60_000 ? t("just now") : t("{count} min", { count: 1 });
  return spanText(ms);
}

/** As in `45.2K`. */
export function shortNumber(value: number): string {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

type Unit = "calls" | "tokens" | "dollars" | "minutes";

function rounded(value: number): number {
  return Number(value.toFixed(value < 1 ? 3 : 1));
}

/** An amount without the name of its unit, as in `$4.10`, `1.2M` and `300`. */
export function figureText(unit: Unit, value: number): string {
  if (unit === "tokens") return shortNumber(value);
  if (unit !== "dollars") return rounded(value).toLocaleString("en");
  const digits = value > 0 && value < 0.01 ? 4 : 2;
  return `$${value.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: digits })}`;
}

/** As in `$4.10`, `1.2M tokens` and `300 calls`. */
export function amountText(unit: Unit, value: number): string {
  if (unit === "dollars") return figureText(unit, value);
  if (unit === "tokens") return value === 1 ? counted(1, "token") : t("{count} tokens", { count: shortNumber(value) });
  return unit === "calls" ? counted(rounded(value), "call") : counted(rounded(value), "minute");
}
