import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { decode, flawIn, type Flaw } from "./reading/decode";
import { UserError } from "./user-error";
import { MAX_FILE_BYTES, MEGABYTE } from "./limits";
import { isBusy, whenFree } from "./disk/busy";
import { t } from "../text/l10n";

/** A writer needs milliseconds. */
const OLD_DRAFT_MS = 5000;

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs a file operation for which a missing file is an answer. Any other failure is thrown. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Runs an operation that creates `file`, making its folder only when that turns out to be missing. */
export function withFolder<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    makeFolder(dirname(file));
    return operation();
  }
}

export function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Refuses what would take long or never end: a huge file, or a pipe. */
function readBytes(file: string): Buffer | undefined {
  const fd = unlessMissing(() => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK));
  if (fd === undefined) return undefined;
  try {
    const stats = fstatSync(fd);
    if (stats.size > MAX_FILE_BYTES)
      throw new Error(t("{file} is over the limit of {count} MB", { file, count: MAX_FILE_BYTES / MEGABYTE }));
    if (stats.isFIFO()) throw new Error(t("{file} is a pipe, not a file", { file }));
    return stats.isCharacterDevice() ? Buffer.alloc(0) : readFileSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function readText(file: string): string | undefined {
  const bytes = readBytes(file);
  return bytes && decode(bytes);
}

/** For a file that people write, who must be told if it was saved in another encoding. */
export function readWritten(file: string): { text?: string; flaw?: Flaw | undefined } {
  const bytes = readBytes(file);
  return bytes ? { text: decode(bytes), flaw: flawIn(bytes) } : {};
}

export function flawText(file: string, { line, message }: Flaw): string {
  return t("{file}:{line}: this file is {message}", { file, line, message });
}

/** Throws for a file that was saved in another encoding. */
export function readValidText(file: string): string | undefined {
  const { text, flaw } = readWritten(file);
  if (flaw) throw new UserError(flawText(file, flaw));
  return text;
}

/** On Windows it ignores case, as VS Code gives a drive's letter in lower case and others do not. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The path without links, or as it is if it cannot be followed. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function listFolder(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

export function modifiedAt(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}

/** True for exactly one of several processes that remove the same file. */
export function removeFile(file: string): boolean {
  return (
    unlessMissing(() => {
      whenFree(() => unlinkSync(file));
      return true;
    }) ?? false
  );
}

/** True for exactly one of several processes that create the same file. */
export function createFile(file: string, text: string | Uint8Array): boolean {
  try {
    // On Windows, a name stays taken until the last reader of the removed file has closed it.
    withFolder(file, () => whenFree(() => writeFileSync(file, text, { flag: "wx", mode: 0o600 })));
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

export function renameFile(from: string, to: string): void {
  whenFree(() => renameSync(from, to));
}

/** A program that keeps the file open on Windows may still let it be written to, which is then the only way. */
function putInPlace(draft: string, file: string): void {
  try {
    renameFile(draft, file);
  } catch (error) {
    if (!isBusy(error)) throw error;
    writeFileSync(file, readFileSync(draft));
    removeFile(draft);
  }
}

let draftFolder: string | undefined;

/** Drafts of files elsewhere are written in this folder of ours, so that a kill leaves none among other people's files. */
export function keepDraftsIn(folder: string): void {
  draftFolder = folder;
}

/** Those that a killed writer has left beside the file. */
function removeOldDrafts(file: string): void {
  const isDraft = (name: string): boolean => name.replace(/\.[\da-f]{8}\.tmp$/, "") === basename(file);
  for (const name of listFolder(dirname(file)).filter((entry) => entry !== basename(file) && isDraft(entry))) {
    const draft = join(dirname(file), name);
    if (Date.now() - (modifiedAt(draft) ?? Infinity) > OLD_DRAFT_MS) removeFile(draft);
  }
}

/**
 * A reader sees the old content or the new, wherever the writer is killed. `isWanted` is asked at the last moment,
 * and its answer is returned.
 */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  mode = 0o600,
  isWanted = (): boolean => true,
): boolean {
  const through = (folder: string): boolean => {
    const draft = join(folder, `${basename(file)}.${newId()}.tmp`);
    try {
      withFolder(draft, () => writeFileSync(draft, content, { mode }));
      const wanted = isWanted();
      if (wanted) withFolder(file, () => putInPlace(draft, file));
      else removeFile(draft);
      return wanted;
    } catch (error) {
      removeFile(draft);
      throw error;
    }
  };
  if (draftFolder === undefined || isWithin(draftFolder, file)) return through(dirname(file));
  removeOldDrafts(file);
  try {
    if (existsSync(draftFolder)) return through(draftFolder);
  } catch {
    // Our folder is on another disk, or read-only. If the cause lies with the file, it comes again below.
  }
  return through(dirname(file));
}

/** Replaces a file only if its content differs. */
export function refreshFile(file: string, content: string | Buffer, mode?: number): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  if (!unlessMissing(() => readFileSync(file))?.equals(bytes)) replaceFile(file, bytes, mode);
}

/** Eight characters that are easy to type. */
export function newId(): string {
  return Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, "0");
}
