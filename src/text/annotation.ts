// The lines by which a program has GitHub Actions show a message on a pull request or a run.

function escaped(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

export function annotation(
  level: "error" | "warning" | "notice",
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escaped(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${level} ${pairs.join(",")}::${escaped(message, /[%\r\n]/g)}`;
}

/** GitHub also obeys an older form of command anywhere in a line, which a stranger's text must not be able to give. */
export function withoutCommands(text: string): string {
  return text.replaceAll("##[", "## [");
}
