import { printable } from "../text/excerpt";
import { openHome, type Home } from "../store/settings/home";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Names and contents come from strangers, and must not drive the terminal. */
function inert(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** A result as JSON or as text. */
export function show({ json }: { json?: boolean | undefined }, result: unknown, asText: () => string): void {
  const text = json ? JSON.stringify(result) : inert(asText());
  if (text) print(text);
}

export function warn(text: string): void {
  process.stderr.write(`brake: ${inert(text)}\n`);
}

/** The home for a command, with whatever is wrong in its settings named on stderr. */
export function commandHome(): Home {
  const home = openHome();
  for (const { line, message } of home.problems) warn(`${home.configFile}:${line}: ${message}`);
  return home;
}
