import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expandTilde, type Home } from "../../store/settings/home";

/** An agent's folder, as its environment variable may have moved it. */
export function moved({ env, user }: Home, variable: string, usual: string): string {
  return expandTilde(env[variable]?.trim() || usual, user);
}

export function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
