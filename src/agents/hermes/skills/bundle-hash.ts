import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { exists, pathsIn } from "../../../system/disk/tree";

const CACHE_FOLDERS = new Set(["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"]);

/** What running a skill's scripts leaves in its folder. */
function isCache(folder: string, path: string): boolean {
  const isCompiled = /\.py[co]$/.test(path) && exists(join(folder, path.slice(0, -1)));
  return isCompiled || path.split(sep).some((part) => CACHE_FOLDERS.has(part));
}

/** A link to a file counts as a file. */
function filesIn(folder: string): string[] {
  return pathsIn(folder).filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile());
}

/** Python orders paths by their parts, and on Windows without regard to case. */
function inPythonsOrder(paths: string[], platform: NodeJS.Platform): string[] {
  const keyOf = (path: string): Buffer =>
    Buffer.from((platform === "win32" ? path.toLowerCase() : path).replaceAll(sep, "\0"));
  return paths.toSorted((a, b) => Buffer.compare(keyOf(a), keyOf(b)));
}

/** Whether a skill has this hash from Hermes' manifest. Older releases counted caches, if the bundle had any. */
export function hasBundleHash(folder: string, expected: string, platform = process.platform): boolean {
  const hashOf = (paths: string[]): string => {
    const hash = createHash("md5");
    for (const path of paths)
      hash.update(platform === "win32" ? path.replaceAll(sep, "\\") : path).update(readFileSync(join(folder, path)));
    return hash.digest("hex");
  };
  const all = inPythonsOrder(filesIn(folder), platform);
  const own = all.filter((path) => !isCache(folder, path));
  return hashOf(own) === expected || (own.length < all.length && hashOf(all) === expected);
}

/** Whether a skill has this hash from the hub's list. */
export function hasHubHash(folder: string, expected: string): boolean {
  const paths = filesIn(folder)
    .filter((path) => !isCache(folder, path))
    .map((path) => path.replaceAll(sep, "/"));
  const digestOf = (ordered: string[]): string => {
    const hash = createHash("sha256");
    for (const path of ordered) hash.update(`${path}\0`).update(readFileSync(join(folder, path)));
    return `sha256:${hash.digest("hex").slice(0, 16)}`;
  };
  // Releases of Hermes differ in how they order the files.
  return [paths.toSorted(), inPythonsOrder(paths, "linux")].some((ordered) => digestOf(ordered) === expected);
}
