import { readdirSync, realpathSync, statSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { isWithin } from "../agents/learning/files";
import { errorCode, messageOf } from "./files";

export interface Visit {
  file: string;
  /** Why it cannot be read. Completes "This file …". */
  problem?: string;
}

/** No agent loads anything from these. */
const SKIPPED = new Set([
  ".git",
  "node_modules",
  ".archive",
  ".hub",
  ".curator_backups",
  ".venv",
  "venv",
  "__pycache__",
  "site-packages",
]);
const LOOP = "is a loop of symbolic links";

export function problemOf(error: unknown): string {
  if (errorCode(error) === "ELOOP") return LOOP;
  return errorCode(error) === "ENOENT" ? "is gone, or is a link to nothing" : `cannot be read (${messageOf(error)})`;
}

/** Every file at or under some paths, in a fixed order. Links are followed, and each folder is visited once. */
export function* walk(paths: readonly string[]): Generator<Visit> {
  const seen = new Set<string>();

  /** `real` is given for a folder that is no link, which needs none of the checks that a link does. */
  function* visit(
    path: string,
    parent?: string,
    skill?: string,
    real?: string,
  ): Generator<Visit, undefined, undefined> {
    let entries: Dirent[];
    try {
      if (real === undefined) {
        if (!statSync(path).isDirectory()) return yield { file: path };
        real = realpathSync(path);
        if (parent && isWithin(real, parent)) return yield { file: path, problem: LOOP };
        // A skill from a stranger must not lead the check through the whole disk.
        if (skill && !isWithin(skill, real))
          return yield { file: path, problem: "is a link to a folder outside its skill" };
      }
      if (seen.size === seen.add(real).size) return;
      entries = readdirSync(path, { withFileTypes: true });
    } catch (error) {
      return yield { file: path, problem: problemOf(error) };
    }
    const within = entries.some(({ name }) => name === "SKILL.md") ? real : skill;
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.isFile()) yield { file: join(path, entry.name) };
      else if (!SKIPPED.has(entry.name))
        yield* visit(join(path, entry.name), real, within, entry.isDirectory() ? join(real, entry.name) : undefined);
    }
  }

  for (const path of paths) yield* visit(path);
}
