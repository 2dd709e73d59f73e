import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "./home";

const NAME = "self-regulation.md";

export function ownInstructionsFile(home: Home): string {
  return join(home.root, NAME);
}

/** Where the self-regulation instructions are, or would be created. A file that exists wins. */
export function instructionsFile(home: Home): string {
  const inHermes = join(home.hermes, "system-instructions", NAME);
  const ours = ownInstructionsFile(home);
  return [inHermes, ours].find((file) => existsSync(file)) ?? (existsSync(home.hermes) ? inHermes : ours);
}
