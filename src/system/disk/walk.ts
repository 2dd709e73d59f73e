import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { errorCode, isWithin, messageOf } from "../files";
import { t } from "../../text/l10n";

export interface Visit {
  file: string;
  /** Why it cannot be read. Completes "This file …". */
  problem?: string;
  /** What the system said, if the problem is a failed call. */
  error?: unknown;
}

export interface WalkOptions {
  /** Lists all that is stored, with the folders, and links as they are. */
  asStored?: boolean;
  /** Visits a folder under its own name even if a link has led there before. */
  revisit?: boolean;
  /** More folders to pass over. `inSkill` is for those beside a SKILL.md. */
  skips?: (name: string, inSkill: boolean) => boolean;
}

/** No agent loads anything from these. */
const SKIPPED = new Set([".git", ".archive", ".hub", ".curator_backups", ".agent-brake-draft"]);
/** Other people's code, unless it is a skill that has this name. */
const INSTALLED = new Set(["node_modules", ".venv", "venv", "__pycache__", "site-packages"]);

function isSkipped(folder: string, name: string): boolean {
  return SKIPPED.has(name) || (INSTALLED.has(name) && !existsSync(join(folder, "SKILL.md")));
}

export function problemOf(error: unknown): string {
  if (errorCode(error) === "ELOOP") return t("is a loop of symbolic links");
  return errorCode(error) === "ENOENT"
    ? t("is gone, or is a link to nothing")
    : t("cannot be read ({cause})", { cause: messageOf(error) });
}

/** Every file at or under some paths, in a fixed order. Links are followed, and each folder is visited once. */
export function* walk(paths: readonly string[], { asStored, revisit, skips }: WalkOptions = {}): Generator<Visit> {
  const seen = new Set<string>();

  /** `real` is given for a folder that is no link, which needs none of the checks that a link does. */
  function* visit(
    path: string,
    parent?: string,
    skill?: string,
    real?: string,
  ): Generator<Visit, undefined, undefined> {
    const once = !revisit || real === undefined;
    let entries: Dirent[];
    try {
      if (real === undefined) {
        if (!statSync(path).isDirectory()) return yield { file: path };
        real = realpathSync(path);
        if (parent && isWithin(real, parent)) return yield { file: path, problem: t("is a loop of symbolic links") };
        // A skill from a stranger must not lead the check through the whole disk.
        if (skill && !isWithin(skill, real))
          return yield { file: path, problem: t("is a link to a folder outside its skill") };
      }
      if (once && seen.has(real)) return;
      seen.add(real);
      entries = readdirSync(path, { withFileTypes: true });
    } catch (error) {
      return yield { file: path, problem: problemOf(error), error };
    }
    const isSkill = entries.some(({ name }) => name === "SKILL.md");
    // In the order of their bytes, on which the digests in snapshots and in Hermes' records depend.
    for (const entry of entries.sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)))) {
      const file = join(path, entry.name);
      if (asStored || entry.isFile()) yield { file };
      const passed = entry.isFile() || isSkipped(file, entry.name) || skips?.(entry.name, isSkill);
      if (asStored ? entry.isDirectory() : !passed)
        yield* visit(file, real, isSkill ? real : skill, entry.isDirectory() ? join(real, entry.name) : undefined);
    }
  }

  for (const path of paths) yield* visit(path);
}
