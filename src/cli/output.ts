import { printable } from "../brake/excerpt";
import { openHome, type Home } from "../store/home";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** A result as JSON or as text. Names and contents in it come from strangers, and must not drive the terminal. */
export function show({ json }: { json?: boolean | undefined }, result: unknown, asText: () => string): void {
  const text = json ? JSON.stringify(result) : asText().split("\n").map(printable).join("\n");
  if (text) print(text);
}

export function warn(text: string): void {
  process.stderr.write(`brake: ${text}\n`);
}

/** The home for a command, with whatever is wrong in its settings named on stderr. */
export function commandHome(): Home {
  const home = openHome();
  for (const { line, message } of home.problems) warn(`${home.configFile}:${line}: ${message}`);
  return home;
}
