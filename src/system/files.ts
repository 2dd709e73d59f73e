import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { decode } from "./decode";
import { MAX_FILE_BYTES, MEGABYTE } from "./limits";
import { isBusy, whenFree } from "./busy";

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
export function readText(file: string): string | undefined {
  const fd = unlessMissing(() => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK));
  if (fd === undefined) return undefined;
  try {
    const stats = fstatSync(fd);
    if (stats.size > MAX_FILE_BYTES) throw new Error(`${file} is over the limit of ${MAX_FILE_BYTES / MEGABYTE} MB`);
    if (stats.isFIFO()) throw new Error(`${file} is a pipe, not a file`);
    return stats.isCharacterDevice() ? "" : decode(readFileSync(fd));
  } finally {
    closeSync(fd);
  }
}

/** On Windows it ignores case, as VS Code gives a drive's letter in lower case and others do not. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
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
export function createFile(file: string, text: string | Uint8Array, mode = 0o600): boolean {
  try {
    // On Windows, a name stays taken until the last reader of the removed file has closed it.
    withFolder(file, () => whenFree(() => writeFileSync(file, text, { flag: "wx", mode })));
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

/** A reader sees the old content or the new, wherever the writer is killed. */
export function replaceFile(file: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = `${file}.${newId()}.tmp`;
  try {
    withFolder(draft, () => writeFileSync(draft, content, { mode }));
    putInPlace(draft, file);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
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
