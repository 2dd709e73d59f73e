import { findAgent } from "../../agents";
import { tokensWithin, type Span } from "../../brake/budget/spans";
import type { TimedTokens } from "../../brake/budget/spend";
import type { Entry, Origin } from "../../brake/entry";
import { LogReader } from "../../store/sessions/log-reader";
import { logFile, sessionKey } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { t } from "../../text/l10n";
import { withAside } from "../../text/punctuation";

// What a streak or a stop has cost is added up from the log's `spend` entries, which the limits count too.

/** A streak, a stop, or any other stretch of one agent's work. */
export interface TimeRange {
  since: number;
  /** Without it, up to now, or for a stop until it was lifted. */
  until?: number | undefined;
  /** The id of the stop. */
  id?: string | undefined;
  subagent?: string | undefined;
}

/** After these, what the agent spends is no longer because of any earlier stop. */
const FRESH_STARTS = new Set<Entry["type"]>(["prompt", "end", "reset", "pause"]);
const OLD_ENTRY_LEAD_MS = 50;

/** When each of a session's responses came, and how long each of its stops lasted. */
export class Costs {
  /** An agent may go on spending after its stop. That is a part of the loop's cost until the stop is lifted. */
  readonly stops = new Map<string, Span & Pick<TimeRange, "subagent">>();
  private readonly responses = new Map<string | undefined, TimedTokens[]>();
  private readonly readings = new Set<string>();
  private isPooled = false;

  take(entry: Entry): void {
    if (entry.type === "origin") this.isPooled = findAgent(entry.origin.agent)?.usage?.poolsSubagents === true;
    if (entry.type === "spend") this.takeSpending(entry);
    if (entry.type === "stop") {
      const { id, since, subagent } = entry.stop;
      this.stops.set(id, { since, until: Infinity, subagent });
    }
    const liftsAll = FRESH_STARTS.has(entry.type);
    const lifted = entry.type === "close" && entry.how !== "halt" ? entry.stop : undefined;
    if (!liftsAll && lifted === undefined) return;
    for (const [id, span] of this.stops) if (liftsAll || id === lifted) span.until = Math.min(span.until, entry.at);
  }

  /** The tokens in these ranges, each response once. Undefined unless all of them are known. */
  tokensIn(ranges: readonly TimeRange[]): number | undefined {
    let total = 0;
    const ownerOf = (range: TimeRange): string | undefined => (this.isPooled ? undefined : range.subagent);
    for (const subagent of new Set(ranges.map(ownerOf))) {
      const spans = ranges.filter((range) => ownerOf(range) === subagent).map((range) => this.spanOf(range));
      const tokens = tokensWithin(this.responses.get(subagent) ?? [], spans);
      if (tokens === undefined) return undefined;
      total += tokens;
    }
    return total;
  }

  private spanOf({ since, until, id = "" }: TimeRange): Span {
    return { since, until: until ?? this.stops.get(id)?.until ?? Infinity };
  }

  private takeSpending({ at, until, tokens, responses, read, subagent, forLedger }: Entry & { type: "spend" }): void {
    // Of parallel hooks that read on from the same place, only the first counts.
    if (read && this.readings.size === this.readings.add(`${read.to.file} ${read.from}`).size) return;
    // An entry of release 0.2.0 has only the sum of its responses, which came just before the calls that it counts.
    const sum: TimedTokens[] = tokens && !forLedger ? [[(until ?? at) - OLD_ENTRY_LEAD_MS, tokens]] : [];
    const whose = subagent ?? read?.to.subagent;
    const known = this.responses.get(whose) ?? [];
    known.push(...(responses ?? sum));
    this.responses.set(whose, known);
  }
}

const KEPT_SESSIONS = 64;
/** The status is asked for once a second, so each log is read on from where it was left. */
const followed = new Map<string, { reader: LogReader; costs: Costs }>();

export function costsOf(home: Home, origin: Pick<Origin, "agent" | "session">): Costs {
  const file = logFile(home, sessionKey(origin));
  if (!followed.has(file) && followed.size >= KEPT_SESSIONS) followed.clear();
  const log = followed.get(file) ?? { reader: new LogReader(home, file), costs: new Costs() };
  followed.set(file, log);
  log.reader.readOn({ entry: (entry) => log.costs.take(entry), restart: () => (log.costs = new Costs()) });
  return log.costs;
}

/** The tokens of every response from the one that made the first attempt on. Undefined unless the agent recorded them all. */
export function tokensSpent(home: Home, origin: Origin | undefined, range: TimeRange): number | undefined {
  return origin && costsOf(home, origin).tokensIn([range]);
}

export function costText(tokens: number | undefined): string {
  return tokens === undefined ? t("tokens unknown") : t("{count} tokens", { count: tokens.toLocaleString("en") });
}

/** For a line that is better off without "tokens unknown". */
export function knownCost(tokens: number | undefined): string | undefined {
  return tokens === undefined ? undefined : costText(tokens);
}

/** As in " (3,000 tokens)", or nothing. */
export function costAside(tokens: number | undefined): string {
  return tokens === undefined ? "" : withAside("", costText(tokens));
}
