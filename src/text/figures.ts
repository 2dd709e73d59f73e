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
