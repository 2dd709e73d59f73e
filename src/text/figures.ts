// Numbers as the Agents view and the timeline page show them.

export function spanText(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 2 * 3600) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

/** No finer than a minute, so that what shows it need not be redrawn every second. */
export function ageText(ms: number): string {
  if (ms < 120_000) return ms < 60_000 ? "just now" : "1 min";
  return spanText(ms);
}

/** As in `45.2K`. */
export function shortNumber(value: number): string {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** As in `$4.10`, `1.2M tokens` and `300 calls`. */
export function amountText(unit: "calls" | "tokens" | "dollars" | "minutes", value: number): string {
  if (unit === "dollars") {
    const digits = value > 0 && value < 0.01 ? 4 : 2;
    return `$${value.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: digits })}`;
  }
  const digits = { maximumFractionDigits: value < 1 ? 3 : 1 };
  const number = unit === "tokens" ? shortNumber(value) : value.toLocaleString("en", digits);
  return `${number} ${value === 1 ? unit.slice(0, -1) : unit}`;
}
