import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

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

export function readText(file: string): string | undefined {
  return unlessMissing(() => readFileSync(file, "utf8"));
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
      unlinkSync(file);
      return true;
    }) ?? false
  );
}

/** True for exactly one of several processes that create the same file. */
export function createFile(file: string, text: string, mode = 0o600): boolean {
  try {
    withFolder(file, () => writeFileSync(file, text, { flag: "wx", mode }));
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** A reader sees the old content or the new, wherever the writer is killed. */
export function replaceFile(file: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = `${file}.${newId()}.tmp`;
  try {
    withFolder(draft, () => writeFileSync(draft, content, { mode }));
    renameSync(draft, file);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
}

/** Eight characters that are easy to type. */
export function newId(): string {
  return Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, "0");
}
