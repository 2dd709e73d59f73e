import { join } from "node:path";
import { sumOf, type Spent } from "../../brake/budget/spend";
import { readText } from "../../system/files";
import { MEGABYTE } from "../../system/limits";
import { appendRecords, parseRecord, withFile } from "../journal/journal";
import { shorten } from "../journal/shorten";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";
import { isSpent } from "./usage-ledger";

// A session can be resumed long after its log was pruned, and its limit must not start again then.

/** Enough for the last 5,000 sessions. */
const KEPT_BYTES = MEGABYTE;

function totalsFile(home: Home): string {
  return join(home.state, "pruned-totals.jsonl");
}

export function keepPrunedTotal(home: Home, key: string, spent: Spent): void {
  if (spent.calls + spent.tokens === 0) return;
  const file = totalsFile(home);
  appendRecords(file, [{ key, v: FORMAT, at: Date.now(), spent: sumOf(spent) }]);
  if (withFile(file, (_, size) => size > 2 * KEPT_BYTES)) shorten(file, { keep: KEPT_BYTES });
}

export function prunedTotal(home: Home, key: string): Spent | undefined {
  const text = readText(totalsFile(home)) ?? "";
  const start = text.lastIndexOf(`{"key":${JSON.stringify(key)},`);
  const spent = start < 0 ? undefined : parseRecord(text.slice(start, text.indexOf("\n", start)))?.spent;
  return isSpent(spent) ? (spent as Spent) : undefined;
}
