import { agentName } from "../../../agents/names";
import { shownFacts } from "../../../brake/rules";
import type { Origin } from "../../../brake/entry";
import { isLoopReason } from "../../../brake/rules/rule";
import type { Home } from "../../../store/settings/home";
import { readEntries } from "../../../store/sessions/log-reader";
import { logFile, storedSessions } from "../../../store/sessions/session-log";
import { sessionLabel } from "../../status/label";
import { Ledger } from "./ledger";
import type { History, PastStop, Tally } from "./model";
import { namedPasts } from "./named";
import { partsToTellApart } from "../../../text/folder-names";
import { t } from "../../../text/l10n";

const LISTED = 8;
const STOPS_LISTED = 1000;
/** A session's rarer failures are left out of the ranking, which bounds what is kept of each. */
const ACTIONS_KEPT = 50;

interface Summary {
  modified: number;
  agent: string;
  origin: Origin | undefined;
  listing: Omit<History["recentSessions"][number], "title">;
  stops: Omit<History["recentStops"][number], "title">[];
  failing: Tally[];
  tokens: number;
}

function ranked(tallies: Tally[], limit = LISTED): Tally[] {
  const sums = new Map<string, number>();
  for (const { name, count } of tallies) sums.set(name, (sums.get(name) ?? 0) + count);
  return Array.from(sums, ([name, count]) => ({ name, count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, limit);
}

/** Each loop's tokens where they are known, and their total, in which a response that two loops share counts once. */
function costOf({ stops, costs }: Ledger): { each: Map<PastStop, number>; total: number } {
  const each = new Map<PastStop, number>();
  for (const stop of stops) {
    const tokens = isLoopReason(stop.reason) ? costs.tokensIn([stop]) : undefined;
    if (tokens !== undefined) each.set(stop, tokens);
  }
  return { each, total: costs.tokensIn([...each.keys()]) ?? 0 };
}

function summarise(home: Home, key: string, modified: number): Summary {
  const ledger = new Ledger(home.config);
  const failures: Tally[] = [];
  readEntries(home, logFile(home, key), (entry) => {
    ledger.take(entry);
    if (entry.type === "call" && entry.step.failure) failures.push({ name: entry.step.action, count: 1 });
  });
  const { origin, prompt } = ledger.session;
  const subject = { kind: "session", key } as const;
  const { each, total } = costOf(ledger);
  return {
    modified,
    agent: agentName(origin?.agent ?? ""),
    origin,
    listing: { subject, prompt, at: ledger.at, calls: ledger.calls },
    stops: ledger.stops.map((stop) => ({
      subject: { ...subject, stop: stop.id },
      stop: { ...stop, ...shownFacts(stop) },
      tokens: each.get(stop),
    })),
    failing: ranked(failures, ACTIONS_KEPT),
    tokens: total,
  };
}

/** Sessions in two folders of one name get as much of the path as tells them apart. */
function titled(sessions: Summary[]): (Summary & { title: string })[] {
  const folders = new Set(sessions.flatMap(({ origin }) => origin?.cwd ?? []));
  const parts = partsToTellApart(folders);
  return sessions.map((one) => ({
    ...one,
    title: sessionLabel(one.origin, undefined, parts.get(one.origin?.cwd ?? "")),
  }));
}

/** Sums up all that is stored. A second read takes in only the sessions that have changed. */
export class HistoryReader {
  private summaries = new Map<string, Summary>();

  read(home: Home): History {
    const stored = storedSessions(home);
    const known = this.summaries;
    this.summaries = new Map();
    for (const { key, modified } of stored) {
      const summary = known.get(key);
      try {
        this.summaries.set(key, summary?.modified === modified ? summary : summarise(home, key, modified));
      } catch {
        // It is counted as unreadable.
      }
    }
    const sessions = titled([...this.summaries.values()]);
    const observed = sessions.flatMap(({ stops, agent, title }) => stops.map((stop) => ({ ...stop, agent, title })));
    const pasts = [...namedPasts(home)];
    // A streak that the agent named is one stop, though both logs tell of it.
    const twins = observed.map(({ stop }) => stop).filter(({ name }) => name !== undefined);
    const isTwin = ({ name, at }: PastStop): boolean =>
      twins.some((twin) => twin.name === name && twin.since <= at && at <= (twin.closed?.at ?? Infinity));
    const named = pasts.flatMap(([key, past]) =>
      past.stops
        .filter((stop) => !isTwin(stop))
        .map((stop) => {
          const subject = { kind: "named", key, stop: stop.id } as const;
          return { subject, title: t("Named action"), stop, tokens: undefined, agent: t("Named actions") };
        }),
    );
    const stops = [...observed, ...named].sort((a, b) => b.stop.at - a.stop.at);
    return {
      sessions: sessions.length,
      unreadable: stored.length - sessions.length,
      stops: stops.length,
      loops: stops.filter(({ stop }) => isLoopReason(stop.reason)).length,
      byReason: ranked(stops.map(({ stop }) => ({ name: stop.reason, count: 1 }))),
      byAgent: ranked(
        stops.map(({ agent }) => ({ name: agent, count: 1 })),
        Infinity,
      ),
      failing: ranked([
        ...sessions.flatMap(({ failing }) => failing),
        ...pasts.flatMap(([name, { failures }]) => (failures > 0 ? { name, count: failures } : [])),
      ]),
      tokens: sessions.reduce((sum, { tokens }) => sum + tokens, 0),
      measured: stops.filter(({ tokens }) => tokens !== undefined).length,
      recentStops: stops.slice(0, STOPS_LISTED),
      recentSessions: sessions
        .map(({ listing, title }) => ({ ...listing, title }))
        .sort((a, b) => b.at - a.at)
        .slice(0, LISTED),
    };
  }
}
