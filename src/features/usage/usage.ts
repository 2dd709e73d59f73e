import { findAgent } from "../../agents";
import type { OnError } from "../../agents/history/find";
import { sumOf, tokensOf, type ModelUsage } from "../../brake/budget/spend";
import { ledgerDays, ledgerOf, type LedgerLine } from "../../store/sessions/usage-ledger";
import type { Home } from "../../store/settings/home";
import { localDay, startOfDay } from "../../text/days";
import type { Grouping, UsageRow } from "./model";
import { pastSpending, sessionId, type Past } from "./past";
import { Pricer } from "./pricing";

export function ledgerSince(home: Home, since: number): LedgerLine[] {
  const days = ledgerDays(home).filter((day) => day >= localDay(since));
  return days.flatMap((day) => ledgerOf(home, day)).filter(({ at }) => at >= since);
}

/** The sessions that have reported tokens. Those of any other are unknown. */
export function measuredSessions(lines: LedgerLine[]): Set<string> {
  return new Set(lines.filter(({ tokens }) => tokens > 0).map(sessionId));
}

/** A price may be known by now: the user has set one, or the agent has written its own figure at its exit. */
function repriced(line: LedgerLine, pricer: Pricer, { files }: Past): LedgerLine {
  if (!line.unpriced) return line;
  const perToken = findAgent(line.agent)?.usage?.dollarsPerToken;
  const withOwnFigure = (usage: ModelUsage): ModelUsage => {
    const rate = files.get(sessionId(line))?.flatMap((file) => perToken?.(file, usage.model ?? "") ?? [])[0];
    return rate === undefined ? usage : { ...usage, dollars: rate * tokensOf(usage) };
  };
  const { dollars, unpriced } = pricer.price(line.unpriced.map(withOwnFigure));
  return { ...line, dollars: line.dollars + dollars, unpriced: unpriced.length > 0 ? unpriced : undefined };
}

/** A line for each turn: from our ledger, and from the agents' own records for the sessions that it lacks. */
export class SpendingReader {
  private past: Past | undefined;

  /** Without `since`, all of the ledger, and the agents' records as far back as that is kept. */
  constructor(private readonly since?: number) {}

  /** The agents' records are read once, and the ledger each time. */
  read(home: Home, onError: OnError): LedgerLine[] {
    const ledger = ledgerSince(home, this.since ?? 0);
    const measured = measuredSessions(ledger);
    const since = this.since ?? startOfDay(Date.now(), -home.config.keepDays);
    const past = (this.past ??= pastSpending(home, since, measured, onError));
    // Where the ledger has only a session's calls, the agent's record may have its tokens as well.
    const better = new Set([...measuredSessions(past.lines)].filter((id) => !measured.has(id)));
    const watched = new Set(ledger.map(sessionId));
    const lines = [
      ...ledger.filter((line) => !better.has(sessionId(line))),
      ...past.lines.filter((line) => better.has(sessionId(line)) || !watched.has(sessionId(line))),
    ];
    const pricer = new Pricer(home.config.prices);
    return lines.map((line) => repriced(line, pricer, past));
  }
}

export function grouped(
  lines: LedgerLine[],
  keyOf: (line: LedgerLine) => string | undefined,
): [string, LedgerLine[]][] {
  const groups = new Map<string, LedgerLine[]>();
  for (const line of lines) {
    const key = keyOf(line);
    if (key !== undefined && !groups.get(key)?.push(line)) groups.set(key, [line]);
  }
  return [...groups];
}

const KEYS: Record<Grouping, (line: LedgerLine) => string | undefined> = {
  day: ({ at }) => localDay(at),
  agent: ({ agent }) => agent,
  project: ({ cwd }) => cwd ?? "unknown",
  job: ({ job }) => job,
};

/** Days come in order, and anything else with the most tokens first. */
export function usageRows(lines: LedgerLine[], by: Grouping): UsageRow[] {
  const measured = measuredSessions(lines);
  const rows = grouped(lines, KEYS[by]).map(([key, group]): UsageRow => {
    const { calls, tokens, dollars } = group.reduce((sum, line) => sumOf(sum, line), sumOf());
    const allTokens = group.every((line) => line.calls === 0 || measured.has(sessionId(line))) && tokens > 0;
    const allDollars = allTokens && group.every(({ unpriced }) => !unpriced);
    return { key, calls, tokens, dollars: Number(dollars.toFixed(6)), allTokens, allDollars };
  });
  const order = (a: UsageRow, b: UsageRow): number =>
    by === "day" ? a.key.localeCompare(b.key) : b.tokens - a.tokens || b.calls - a.calls;
  return rows.filter(({ calls, tokens }) => calls > 0 || tokens > 0).sort(order);
}
