import { isUtf8 } from "node:buffer";
import {
  accessSync,
  constants,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { flawIn } from "../../system/reading/decode";
import { sleep } from "../../system/disk/busy";
import { fingerprint } from "../../text/fingerprint";
import { listFolder, modifiedAt, readText, removeFile, replaceFile, unlessMissing } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, asString, parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import { FORMAT } from "../../store/version";
import { t } from "../../text/l10n";

// Changes to files that belong to the user or their agent: backed up first, and undone to the byte where possible.

const MAX_TRIES = 50;
const SAVING_MS = 50;

/** How a file stood before we first changed it, and how we left it. */
interface Receipt {
  /** Absent when we created the file. */
  backup: string | undefined;
  /** Empty once the user has changed the file too: the backup is then no longer the way back. */
  written: string;
}

function receiptFile(home: Home, file: string): string {
  return join(home.root, "backups", `${basename(file)}.${fingerprint(file)}.receipt`);
}

function readReceipt(home: Home, file: string): Receipt | undefined {
  const receipt = asObject(parseJson(readText(receiptFile(home, file))));
  return receipt && { backup: asString(receipt.backup), written: asString(receipt.written) ?? "" };
}

// A byte order mark is this file's business alone: editors get and give text without one, and the file keeps its own.
const MARK = "\uFEFF";

/** With its mark, so that writing it gives the same bytes. Agents read nothing but UTF-8. */
function readExactly(file: string): string | undefined {
  const bytes = unlessMissing(() => readFileSync(file));
  if (bytes && !isUtf8(bytes))
    throw new UserError(
      t("{file}:{line}: not UTF-8 text; it was left as it is. Save it as UTF-8", {
        file,
        line: flawIn(bytes)?.line ?? 1,
      }),
    );
  return bytes?.toString();
}

export function hasByteOrderMark(file: string): boolean {
  return unlessMissing(() => readFileSync(file, "utf8"))?.startsWith(MARK) ?? false;
}

function unmarked(text: string | undefined): string | undefined {
  return text?.startsWith(MARK) ? text.slice(1) : text;
}

function markedLike(file: string, text: string): string {
  return hasByteOrderMark(file) && !text.startsWith(MARK) ? MARK + text : text;
}

export function readUserFile(file: string): string | undefined {
  return unmarked(readExactly(file));
}

export function writeUserFile(file: string, text: string): void {
  writeExactly(file, markedLike(file, text));
}

/** Writes through a symlink, as into a dotfiles repository, and keeps the file's mode. */
export function writeExactly(file: string, text: string, newMode = 0o600, isWanted?: () => boolean): boolean {
  const dangling = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  const target =
    unlessMissing(() => realpathSync(file)) ?? (dangling ? resolve(dirname(file), readlinkSync(file)) : file);
  const mode = statSync(target, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined) accessSync(target, constants.W_OK);
  return replaceFile(target, text, mode ?? newMode, isWanted);
}

/**
 * Agents save their settings without a lock. So `attempt` starts again from the file's text whenever it finds, by
 * `isUnchanged`, that somebody else has saved meanwhile, and returns false.
 */
function untilUndisturbed(
  file: string,
  attempt: (text: string | undefined, isUnchanged: () => boolean) => boolean,
): void {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const text = readExactly(file);
    const isUnchanged = (): boolean => unlessMissing(() => readFileSync(file, "utf8")) === text;
    // A file that is being saved is empty or cut off for a moment.
    if (text === "") sleep(SAVING_MS);
    try {
      if (attempt(text, isUnchanged)) return;
    } catch (error) {
      sleep(SAVING_MS);
      if (isUnchanged()) throw error;
    }
  }
  throw new UserError(t("{file} keeps being saved by another program; it was left as it is. Try again", { file }));
}

export function backUp(home: Home, file: string, text: string): string {
  const time = new Date().toISOString().replace(/[:.]/g, "-");
  const backup = join(home.root, "backups", `${basename(file)}.${time}.${fingerprint(file).slice(-4)}.bak`);
  replaceFile(backup, markedLike(file, text));
  return backup;
}

/**
 * `change` is the new text, or makes it from the old. Returns the backup that was made, if the file existed and had
 * to change.
 */
export function changeUserFile(
  home: Home,
  file: string,
  change: string | ((text: string | undefined) => string),
  newMode?: number,
): string | undefined {
  const known = readReceipt(home, file);
  let backup: string | undefined;
  untilUndisturbed(file, (before, isUnchanged) => {
    if (backup !== undefined) removeFile(backup);
    backup = undefined;
    const text = markedLike(file, typeof change === "string" ? change : change(unmarked(before)));
    if (text === (before ?? "")) return isUnchanged();
    if (before !== undefined) backup = backUp(home, file, before);
    const earlier = before === undefined ? undefined : known;
    const onlyOurs = !earlier || earlier.written === fingerprint(before ?? "");
    const receipt: Receipt = { backup: earlier ? earlier.backup : backup, written: onlyOurs ? fingerprint(text) : "" };
    replaceFile(receiptFile(home, file), JSON.stringify({ v: FORMAT, file, ...receipt }));
    return writeExactly(file, text, newMode, isUnchanged);
  });
  return backup;
}

/** The files that we have changed, and not yet put back. */
export function changedUserFiles(home: Home): string[] {
  const folder = join(home.root, "backups");
  return listFolder(folder)
    .filter((name) => name.endsWith(".receipt"))
    .flatMap((name) => asString(asObject(parseJson(readText(join(folder, name))))?.file) ?? []);
}

/** How the file read before we first changed it. */
function originalOf(home: Home, file: string): string | undefined {
  const backup = readReceipt(home, file)?.backup;
  return backup === undefined ? undefined : readText(backup);
}

/**
 * Takes our changes out of a file. If nobody has touched it since, it goes back to its old bytes, or away. Otherwise
 * `strip` gets its text and the original, and returns it without our part, or undefined if nothing is left.
 */
export function restoreUserFile(
  home: Home,
  file: string,
  strip: (text: string, original: string | undefined) => string | undefined,
): void {
  untilUndisturbed(file, (text, isUnchanged) => {
    if (text === undefined) return true;
    const receipt = readReceipt(home, file);
    const original = originalOf(home, file);
    const exact = receipt?.written === fingerprint(text) && (receipt.backup === undefined || original !== undefined);
    // The original itself holds our part if it was copied from a connected machine.
    const source = exact ? original : unmarked(text);
    const restored = source === undefined ? undefined : strip(source, original);
    if (restored === undefined) return isUnchanged() && removeFile(realpathSync(file));
    if (restored === unmarked(text)) return isUnchanged();
    return writeExactly(file, markedLike(file, restored), undefined, isUnchanged);
  });
  removeFile(receiptFile(home, file));
}

export function removeIfEmpty(folder: string): void {
  if (modifiedAt(folder) !== undefined && lstatSync(folder).isDirectory() && listFolder(folder).length === 0)
    rmdirSync(folder);
}
