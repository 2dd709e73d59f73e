import { openHome, type Home } from "../store/home";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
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
