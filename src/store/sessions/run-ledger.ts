import { grantFrom, grantKey, type Overrun } from "../../brake/budget/limits";
import { atOwnPrices } from "../../brake/budget/prices";
import { sumOf, tallyOf, type Tally } from "../../brake/budget/spend";
import { readText, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import { readLines } from "../../system/reading/lines";
import { appendRecords, parseRecord, withFile } from "../journal/journal";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";
import { runFile } from "../presence/runs";
import { addGrant, asLine, CHECKPOINT_BYTES, isRepeat, isSpent, type Books, type LedgerLine } from "./usage-ledger";

// Each `brake run` has a ledger of its own beside the day's, so that its budget covers all its sessions.

export interface RunTotal {
  spent: Tally;
  grants: Record<string, number>;
}

function append(home: Home, run: string, record: object): void {
  appendRecords(runFile(home, run, "ledger.jsonl"), [{ v: FORMAT, at: Date.now(), ...record }]);
}

export function addToRun(home: Home, run: string, part: Partial<LedgerLine>): void {
  append(home, run, { agent: "run", ...part, ...sumOf(part) });
}

/** Grants a run's limit again after the user has continued. */
export function grantRun(home: Home, overrun: Overrun, small = false): void {
  append(home, overrun.period, { grant: grantKey(overrun), from: grantFrom(overrun, small) });
}

export function runTotal(home: Home, run: string): RunTotal {
  const checkpoint = runFile(home, run, "ledger.total");
  const saved = asObject(parseJson(readText(checkpoint)));
  const blank = { spent: tallyOf(), grants: {}, books: {} as Books, offset: 0 };
  const total = isSpent(saved?.spent) ? { ...blank, ...saved } : blank;
  const from = total.offset;
  const take = (text: string): void => {
    const record = parseRecord(text);
    const line = asLine(record);
    if (line && !isRepeat(line, total.books)) total.spent = tallyOf(total.spent, line);
    addGrant(total, record);
  };
  total.offset = withFile(runFile(home, run, "ledger.jsonl"), (fd, size) => readLines(fd, from, size, take)) ?? from;
  if (total.offset - from >= CHECKPOINT_BYTES) replaceFile(checkpoint, JSON.stringify(total));
  return { spent: atOwnPrices(total.spent, home.config.prices), grants: total.grants };
}
