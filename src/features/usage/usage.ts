import type { OnError } from "../../agents/history/find";
import { repriced } from "../../brake/budget/prices";
import { isEstimate, sumOf, type Spent } from "../../brake/budget/spend";
import { ledgerDays, ledgerOf, type LedgerLine } from "../../store/sessions/usage-ledger";
import type { Home } from "../../store/settings/home";
import { localDay, startOfDay } from "../../text/days";
import { groupBy } from "../../text/group-by";
import { countLateSpending } from "./late-spending";
import type { Grouping, UsageRow } from "./model";
import { pastSpending, sessionId } from "./past";
import { Pricer } from "./pricing";

/** A line for each turn that we watched, at the user's prices of today. */
export function ledgerSince(home: Home, since: number): LedgerLine[] {
  const pricer = new Pricer(home.config.prices);
  // A hook in another time zone may have written to the file of an earlier day.
  const days = ledgerDays(home).filter((day) => day >= localDay(startOfDay(since, -2)));
  const lines = days.flatMap((day) => ledgerOf(home, day)).filter(({ at }) => at >= since);
  return lines.map((line) => repriced(line, (usage) => pricer.price(usage, line.at)));
}

/** The sessions that have reported tokens. Those of any other are unknown. */
export function measuredSessions(lines: LedgerLine[]): Set<string> {
  return new Set(lines.filter(({ tokens }) => tokens > 0).map(sessionId));
}

/** When we first saw each of the sessions that have reported tokens. */
function watchedSince(ledger: LedgerLine[]): Map<string, number> {
  const measured = ledger.filter(({ tokens }) => tokens > 0);
  const firstOf = (lines: LedgerLine[]): number =>
    lines.reduce((first, { turn, at }) => Math.min(first, turn || at), Infinity);
  return new Map([...groupBy(measured, sessionId)].map(([id, lines]) => [id, firstOf(lines)]));
}

/** A line for each turn: from our ledger, and from the agents' own records for the sessions that it lacks. */
export class SpendingReader {
  private past: LedgerLine[] | undefined;

  /** Without `since`, all of the ledger, and the agents' records as far back as that is kept. */
  constructor(private readonly since?: number) {}

  /** The agents' records are read once, and the ledger each time. */
  read(home: Home, onError: OnError): LedgerLine[] {
    if (!this.past && home.config.enabled) countLateSpending(home);
    const ledger = ledgerSince(home, this.since ?? 0);
    const measured = measuredSessions(ledger);
    const since = this.since ?? startOfDay(Date.now(), -home.config.keepDays);
    const past = (this.past ??= pastSpending(home, since, watchedSince(ledger), onError));
    // Where the ledger has only a session's calls, the agent's record may have its tokens as well.
    const better = new Set([...measuredSessions(past)].filter((id) => !measured.has(id)));
    const watched = new Set(ledger.map(sessionId));
    return [
      ...ledger.filter((line) => !better.has(sessionId(line))),
      ...past.filter((line) => better.has(sessionId(line)) || !watched.has(sessionId(line))),
    ];
  }
}

const KEYS: Record<Grouping, (line: LedgerLine) => string | undefined> = {
  day: ({ at }) => localDay(at),
  agent: ({ agent }) => agent,
  project: ({ cwd }) => cwd ?? "unknown",
  job: ({ job }) => job,
};

function totalOf(lines: LedgerLine[]): Spent {
  return lines.reduce((sum, line) => sumOf(sum, line), sumOf());
}

/** Days come in order, and anything else with the most tokens first. */
export function usageRows(lines: LedgerLine[], by: Grouping): UsageRow[] {
  const measured = measuredSessions(lines);
  const rows = [...groupBy(lines, KEYS[by])].map(([key, group]): UsageRow => {
    const { calls, tokens, dollars } = totalOf(group);
    const allTokens = group.every((line) => line.calls === 0 || measured.has(sessionId(line))) && tokens > 0;
    const estimated = group.some(isEstimate);
    const unwatched = totalOf(group.filter((line) => line.unwatched)).dollars;
    return {
      key,
      calls,
      tokens,
      dollars: Number(dollars.toFixed(6)),
      allTokens,
      allDollars: allTokens,
      estimated,
      unwatched,
    };
  });
  const order = (a: UsageRow, b: UsageRow): number =>
    by === "day" ? a.key.localeCompare(b.key) : b.tokens - a.tokens || b.calls - a.calls;
  return rows.filter(({ calls, tokens }) => calls > 0 || tokens > 0).sort(order);
}
