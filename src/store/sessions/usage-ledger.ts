import { join } from "node:path";
import { grantFrom, grantKey, type Overrun } from "../../brake/budget/limits";
import { addUsage, sumOf, UNITS, type ModelUsage, type Spent } from "../../brake/budget/spend";
import { listFolder, messageOf, readText, removeFile, replaceFile } from "../../system/files";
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
const CHECKPOINT_BYTES = 8192;

export interface LedgerLine extends Spent {
  at: number;
  agent: string;
  session: string;
  cwd?: string | undefined;
  job?: string | undefined;
  /** When the turn began. */
  turn: number;
  /** The part of `tokens` that had no price, and so is not in `dollars`. */
  unpriced?: ModelUsage[] | undefined;
}

export interface DayTotal {
  spent: Spent;
  /** Some tokens had no price. */
  unpriced: boolean;
  grants: Record<string, number>;
  /** What was spent in each working folder, for the limits of projects. */
  folders: Record<string, Spent>;
}

export function ledgerFolder(home: Home): string {
  return join(home.state, "usage");
}

function dayFile(home: Home, day: string, ending: ".jsonl" | ".total"): string {
  return join(ledgerFolder(home), day + ending);
}

function isSpent(value: unknown): boolean {
  return UNITS.every((unit) => Number.isFinite(asObject(value)?.[unit]));
}

function asLine(record: JsonObject | undefined): LedgerLine | undefined {
  return isSpent(record) && typeof record?.agent === "string" ? (record as unknown as LedgerLine) : undefined;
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

function addToTotal(total: DayTotal, record: JsonObject | undefined): void {
  const line = asLine(record);
  if (line) total.spent = sumOf(total.spent, line);
  if (line?.cwd) total.folders[line.cwd] = sumOf(total.folders[line.cwd] ?? {}, line);
  if (line?.unpriced) total.unpriced = true;
  const { grant, from } = record ?? {};
  if (typeof grant === "string" && typeof from === "number")
    total.grants[grant] = Math.max(from, total.grants[grant] ?? 0);
}

export function dayTotal(home: Home, day: string): DayTotal {
  const blank = { spent: sumOf(), unpriced: false, grants: {}, folders: {}, offset: 0 };
  const read = withFile(dayFile(home, day, ".jsonl"), (fd, size) => {
    const saved = asObject(parseJson(readText(dayFile(home, day, ".total"))));
    const holds =
      isSpent(saved?.spent) && asObject(saved?.grants) && asObject(saved?.folders) && Number(saved?.offset) <= size;
    const total = holds ? (saved as typeof blank) : blank;
    const from = total.offset;
    total.offset = readLines(fd, from, size, (line) => addToTotal(total, parseRecord(line)));
    if (total.offset - from >= CHECKPOINT_BYTES) replaceFile(dayFile(home, day, ".total"), JSON.stringify(total));
    return total;
  });
  return read ?? blank;
}

export function ledgerDays(home: Home): string[] {
  return listFolder(ledgerFolder(home)).flatMap((name) => /^(\d{4}-\d\d-\d\d)\.jsonl$/.exec(name)?.[1] ?? []);
}

/** Adds a line to the others of its turn and day. */
export function mergeLine(turns: Map<string, LedgerLine>, line: LedgerLine): void {
  const key = JSON.stringify([localDay(line.at), line.agent, line.session, line.cwd, line.job, line.turn]);
  const known = turns.get(key);
  const unpriced = [...(known?.unpriced ?? [])];
  for (const usage of line.unpriced ?? []) {
    const index = unpriced.findIndex(({ model }) => model === usage.model);
    const [same] = index < 0 ? [] : unpriced.splice(index, 1);
    unpriced.push(same ? addUsage(same, usage) : usage);
  }
  turns.set(key, { ...line, ...sumOf(known ?? {}, line), unpriced: unpriced.length > 0 ? unpriced : undefined });
}

/** A line for each turn. */
export function ledgerOf(home: Home, day: string): LedgerLine[] {
  const turns = new Map<string, LedgerLine>();
  readRecords(dayFile(home, day, ".jsonl"), (record) => {
    const line = asLine(record);
    if (line) mergeLine(turns, line);
  });
  return [...turns.values()];
}

/** Shrinks a day that is over to a line for each turn. */
export function compactDay(home: Home, day: string): void {
  const lines = ledgerOf(home, day).map((line) => `${JSON.stringify(line)}\n`);
  replaceFile(dayFile(home, day, ".jsonl"), lines.join(""));
  removeFile(dayFile(home, day, ".total"));
}
