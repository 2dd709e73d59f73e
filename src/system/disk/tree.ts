import { createHash } from "node:crypto";
import { cpSync, lstatSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { errorCode, makeFolder, unlessMissing, renameFile } from "../files";
import { UserError } from "../user-error";
import { walk } from "./walk";
import { t } from "../../text/l10n";

// A folder with all that is in it, as one thing.

export function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Every path in a folder, relative to it and in order of its parts. Links are listed, not followed. */
export function pathsIn(folder: string, under = ""): string[] {
  return [...walk([join(folder, under)], { asStored: true })].map(({ file, error }) => {
    if (error instanceof Error) throw error;
    return relative(folder, file);
  });
}

/** Equal for trees with the same names, bytes, links and executable files. Null where there is nothing. */
export function digestOf(folder: string): string | null {
  if (!exists(folder)) return null;
  const hash = createHash("sha256");
  for (const path of lstatSync(folder).isDirectory() ? pathsIn(folder) : [""]) {
    const file = join(folder, path);
    const stats = lstatSync(file);
    const kind = stats.isFile()
      ? `file ${stats.mode & 0o100} ${stats.size}`
      : stats.isSymbolicLink()
        ? readlinkSync(file)
        : "";
    hash.update(`${path}\0${kind}\0`).update(stats.isFile() ? readFileSync(file) : "");
  }
  return hash.digest("hex");
}

export function isOutside(way: string): boolean {
  return isAbsolute(way) || way.split(/[/\\]/).includes("..");
}

/** Whether a symbolic link leads out of the folder that its path is relative to. */
export function leadsOut(link: string, target: string): boolean {
  return isAbsolute(target) || isOutside(join(dirname(link), target));
}

/** The first link in the folder at `path` under `base` that leads out of `base`, such as a virtual environment's. */
export function linkOutOf(base: string, path: string): string | undefined {
  const linksOut = (link: string): boolean =>
    lstatSync(join(base, link)).isSymbolicLink() && leadsOut(link, readlinkSync(join(base, link)));
  return exists(join(base, path)) ? pathsIn(base, path).find(linksOut) : undefined;
}

/** The path under `base`. Throws if it leads out of there, by `..` or through a link. */
export function inside(base: string, path: string): string {
  const refusal = new UserError(t("{value} points outside {base}", { value: JSON.stringify(path), base }));
  if (isOutside(path) || path.includes("\0") || join(base, path, sep) === join(base, sep)) throw refusal;
  let known = join(base, path);
  while (!exists(known)) known = dirname(known);
  const [real, realBase] = [known, base].map((one) => unlessMissing(() => realpathSync(one)));
  if (realBase !== undefined && (real === undefined || isOutside(relative(realBase, real)))) throw refusal;
  return join(base, path);
}

/** At any moment, one of the two places has the whole tree. */
export function moveTree(from: string, to: string): void {
  makeFolder(dirname(to));
  try {
    renameFile(from, to);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    // Hidden from agents, and the next move clears away what a kill has left.
    const draft = join(dirname(to), ".agent-brake-draft");
    rmSync(draft, { recursive: true, force: true });
    cpSync(from, draft, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    renameFile(draft, to);
    rmSync(from, { recursive: true });
  }
}
