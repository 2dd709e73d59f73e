import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "./home";
import { defaultInstructions } from "../../brake/instructions";
import { readWritten } from "../../system/files";

const NAME = "self-regulation.md";

export function ownInstructionsFile(home: Home): string {
  return join(home.root, NAME);
}

export function instructionsPlaces(home: Home): [inHermes: string, ours: string] {
  return [join(home.hermes, "system-instructions", NAME), ownInstructionsFile(home)];
}

/** Where the self-regulation instructions are, or would be created. A file that exists wins. */
export function instructionsFile(home: Home): string {
  const [inHermes, ours] = instructionsPlaces(home);
  return [inHermes, ours].find((file) => existsSync(file)) ?? (existsSync(home.hermes) ? inHermes : ours);
}

/** The instructions as the user has written them. Undefined while they are the default, or cannot be decoded. */
export function ownInstructions(home: Home): string | undefined {
  const { text: written, flaw } = readWritten(instructionsFile(home));
  const text = flaw ? undefined : written?.trim();
  return text?.replaceAll("\r\n", "\n") === defaultInstructions(home.config).trim() ? undefined : text;
}
