import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "./home";
import { defaultInstructions } from "../../brake/instructions";
import { readWritten } from "../../system/files";
import { fingerprint } from "../../text/fingerprint";

const NAME = "self-regulation.md";
/** The fingerprint of the default that release 0.2.0 wrote. Whoever never edited it gets today's. */
const LONGER_DEFAULT = "58e32bac0ad8c1b8";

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

function isDefault(home: Home, text = ""): boolean {
  const plain = text.trim().replaceAll("\r\n", "\n");
  return plain === defaultInstructions(home.config).trim() || fingerprint(plain) === LONGER_DEFAULT;
}

/** Whether the file is there, and as we wrote it. */
export function hasDefaultInstructions(home: Home): boolean {
  return isDefault(home, readWritten(instructionsFile(home)).text);
}

/** The instructions as the user has written them. Undefined while they are the default, or cannot be decoded. */
export function ownInstructions(home: Home): string | undefined {
  const { text, flaw } = readWritten(instructionsFile(home));
  return flaw || isDefault(home, text) ? undefined : text?.trim();
}
