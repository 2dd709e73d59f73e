import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "./home";

const NAME = "self-regulation.md";

/** Where the self-regulation instructions are, or would be created. A file that exists wins. */
export function instructionsFile(home: Home): string {
  const inHermes = join(home.hermes, "system-instructions", NAME);
  const ours = join(home.root, NAME);
  return [inHermes, ours].find((file) => existsSync(file)) ?? (existsSync(home.hermes) ? inHermes : ours);
}
