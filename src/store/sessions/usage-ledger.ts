import { statSync } from "node:fs";
import { join } from "node:path";
import { grantFrom, grantKey, type Overrun } from "../../brake/budget/limits";
import { atOwnPrices } from "../../brake/budget/prices";
import { sumOf, tallyOf, UNITS, type Tally } from "../../brake/budget/spend";
import { listFolder, messageOf, modifiedAt, readText, removeFile, replaceFile } from "../../system/files";
import { withLock } from "../../system/disk/lock";
import { asObject, parseJson, type JsonObject } from "../../system/json";
import { readLines } from "../../system/reading/lines";
import { localDay } from "../../text/days";
import { appendRecords, parseRecord, readRecords, withFile } from "../journal/journal";
import { logFault } from "../presence/faults";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// The ledger records what all sessions spend, in one file for each local day, so a day's total needs no session's log.

/** A day's total is saved once this many bytes lie after the last, which bounds what a hook must read. */
export const CHECKPOINT_BYTES = 8192;
const DAY_MS = 86_400_000;
/** A hook in another time zone writes to the file of its own day, which can be two days from ours. */
const NEARBY_DAYS = [-2, -1, 0, 1, 2];

export interface LedgerLine extends Tally {
  at: number;
  agent: string;
  session: string;
  cwd?: string | undefined;
  job?: string | undefined;
  /** When the turn began. */
  turn: number;
  /** A line is a repeat unless its `number` is the highest so far of its `book`. */
  book?: string | undefined;
  number?: number | undefined;
  /** It comes from the agent's own record, not from our ledger, and so counts towards no limit. */
  unwatched?: true | undefined;
}

export interface DayTotal {
  spent: Tally;
  grants: Record<string, number>;
  /** What was spent in each working folder, for the limits of projects. */
  folders: Record<string, Tally>;
}

export function ledgerFolder(home: Home): string {
  return join(home.state, "usage");
}

function dayFile(home: Home, day: string, ending: string): string {
  return join(ledgerFolder(home), day + ending);
}

export function isSpent(value: unknown): boolean {
  return UNITS.every((unit) => Number.isFinite(asObject(value)?.[unit]));
}

export function asLine(record: JsonObject | undefined): LedgerLine | undefined {
  if (!isSpent(record) || typeof record?.agent !== "string") return undefined;
  // Release 0.2.0 listed only the models that it had no price for, and counted no dollars for them.
  const models = record.models ?? record.unpriced;
  return {
    ...record,
    unpriced: undefined,
    models: Array.isArray(models) ? models : undefined,
  } as unknown as LedgerLine;
}

export function addToLedger(home: Home, line: LedgerLine): void {
  appendRecords(dayFile(home, localDay(line.at), ".jsonl"), [{ v: FORMAT, ...line }]);
}

/**
 * Grants a day's limit again after the user has continued. Sessions that were stopped by the same limit share one grant.
 */
export function grantDay(home: Home, overrun: Overrun, small = false): void {
  const grant = { v: FORMAT, at: Date.now(), grant: grantKey(overrun), from: grantFrom(overrun, small) };
  try {
    appendRecords(dayFile(home, overrun.period, ".jsonl"), [grant]);
  } catch (error) {
    // The session's own log has the grant as well, so the user can still let this agent go on.
    logFault(home.root, `a grant could not be written to the ledger: ${messageOf(error)}`);
  }
}

/**
 * A day's grant is written just before its stop is closed. Both happen under this lock, and so does lifting a stop, so
 * that the user's own grant cannot lift the stop ahead of their answer.
 */
export function withGrantLock<T>(home: Home, work: () => T): T {
  return withLock(join(home.state, "locks", "grant"), work);
}

/** The highest number so far of each book in one file. */
export type Books = Record<string, number>;

export function isRepeat({ book, number = 0 }: LedgerLine, books: Books): boolean {
  if (book === undefined) return false;
  if (number <= (books[book] ?? 0)) return true;
  books[book] = number;
  return false;
}

/** A day's total, and how far each file has been read for it. */
interface Checkpoint extends DayTotal {
  files: Record<string, { offset: number; books: Books }>;
}

function addLine(total: DayTotal, line: LedgerLine): void {
  total.spent = tallyOf(total.spent, line);
  if (line.cwd) total.folders[line.cwd] = tallyOf(total.folders[line.cwd] ?? {}, line);
}

export function addGrant({ grants }: Pick<DayTotal, "grants">, { grant, from }: JsonObject = {}): void {
  if (typeof grant === "string" && typeof from === "number") grants[grant] = Math.max(from, grants[grant] ?? 0);
}

function savedTotal(home: Home, file: string): Checkpoint {
  const saved = asObject(parseJson(readText(file)));
  const isWithinFile = ([day, read]: [string, unknown]): boolean => {
    const { offset, books } = asObject(read) ?? {};
    const size = statSync(dayFile(home, day, ".jsonl"), { throwIfNoEntry: false })?.size ?? 0;
    return asObject(books) !== undefined && Number(offset) <= size;
  };
  const files = isSpent(saved?.spent) && asObject(saved?.grants) && asObject(saved?.folders) && asObject(saved?.files);
  const holds = files && Object.entries(files).every(isWithinFile);
  return holds ? (saved as unknown as Checkpoint) : { spent: sumOf(), grants: {}, folders: {}, files: {} };
}

/** Adds what one file has gained to the total of a day, and returns how many bytes that was. */
function readOn(home: Home, total: Checkpoint, day: string, fileDay: string): number {
  const file = dayFile(home, fileDay, ".jsonl");
  const modified = modifiedAt(file);
  // A file that was last written before the day began has nothing of it.
  if (modified === undefined || (fileDay !== day && localDay(modified) < day)) return 0;
  const read = (total.files[fileDay] ??= { offset: 0, books: {} });
  const from = read.offset;
  const take = (text: string): void => {
    const record = parseRecord(text);
    const line = asLine(record);
    if (line && !isRepeat(line, read.books) && localDay(line.at) === day) addLine(total, line);
    if (fileDay === day) addGrant(total, record);
  };
  read.offset = withFile(file, (fd, size) => readLines(fd, from, size, take)) ?? from;
  return read.offset - from;
}

/** All that was spent on this local day, by hooks in any time zone, at the user's prices of today. */
export function dayTotal(home: Home, day: string): DayTotal {
  const midnight = Date.parse(day);
  const checkpoint = dayFile(home, day, `.${new Date(midnight).getTimezoneOffset()}.total`);
  const total = savedTotal(home, checkpoint);
  let bytes = 0;
  for (const shift of NEARBY_DAYS)
    bytes += readOn(home, total, day, new Date(midnight + shift * DAY_MS).toISOString().slice(0, 10));
  if (bytes >= CHECKPOINT_BYTES) replaceFile(checkpoint, JSON.stringify(total));
  const { prices } = home.config;
  const folders = Object.entries(total.folders).map(([cwd, part]) => [cwd, atOwnPrices(part, prices)] as const);
  return { spent: atOwnPrices(total.spent, prices), folders: Object.fromEntries(folders), grants: total.grants };
}

export function ledgerDays(home: Home): string[] {
  return listFolder(ledgerFolder(home)).flatMap((name) => /^(\d{4}-\d\d-\d\d)\.jsonl$/.exec(name)?.[1] ?? []);
}

/** Adds a line to the others of its turn and day. */
export function mergeLine(turns: Map<string, LedgerLine>, line: LedgerLine): void {
  const key = JSON.stringify([localDay(line.at), line.agent, line.session, line.cwd, line.job, line.turn]);
  turns.set(key, { ...line, ...tallyOf(turns.get(key) ?? {}, line), book: undefined, number: undefined });
}

/** A line for each turn. */
export function ledgerOf(home: Home, day: string): LedgerLine[] {
  const turns = new Map<string, LedgerLine>();
  const books: Books = {};
  readRecords(dayFile(home, day, ".jsonl"), (record) => {
    const line = asLine(record);
    if (line && !isRepeat(line, books)) mergeLine(turns, line);
  });
  return [...turns.values()];
}

/** Shrinks a day that is over to a line for each turn. */
export function compactDay(home: Home, day: string): void {
  const lines = ledgerOf(home, day).map((line) => `${JSON.stringify(line)}\n`);
  replaceFile(dayFile(home, day, ".jsonl"), lines.join(""));
  // The totals of the days around it have offsets into this file too.
  for (const name of listFolder(ledgerFolder(home)))
    if (name.endsWith(".total")) removeFile(join(ledgerFolder(home), name));
}
