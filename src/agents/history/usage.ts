import type { ModelUsage } from "../../brake/budget/spend";
import { asNumber, asObject, parseJson, type JsonObject } from "../../system/json";

/** What one line of a record says about one response of the model. */
export type Usage = { at: number } & (
  | {
      /** Equal on all the lines about one response, of which the last counts. */
      id: string;
      /** Input, cached or not, and output. Undefined where the provider reported none. */
      tokens: number | undefined;
      /** The same by kind, for its price. */
      split?: ModelUsage | undefined;
      /** Newer releases write this beside a better line about the same response. */
      fallback?: boolean;
    }
  /** A response is under way, and its usage follows later. With `model`, it only names that of the next responses. */
  | { id?: undefined; model?: string | undefined }
);

export interface UsageFormat {
  /** Spares parsing the lines that cannot be about a response. */
  mark: RegExp;
  read(record: JsonObject): Usage | undefined;
}

/** Where a live session's tokens come from. Without `format`, from `usage` in the agent's events. */
export interface UsageSource {
  /** For the transcript that its hooks name. */
  format?: UsageFormat;
  /** Where a subagent's transcript is, if it has one of its own. */
  ofSubagent?: (transcript: string, session: string, subagent: string) => string | undefined;
  /** Every subagent that has a transcript, since one that calls no tool runs no hook. */
  subagents?: (transcript: string, session: string) => string[];
  /** What the agent itself reckoned for a model, once the session is over. */
  dollarsPerToken?: (transcript: string, model: string) => number | undefined;
  /** A sentence for the doctor, where some of its sessions have no tokens. */
  gap?: string;
}

/** Reads the counts of a record, of which a missing one is 0. */
export function countsIn(record: unknown): (name: string) => number {
  return (name) => Math.max(0, asNumber(asObject(record)?.[name]) ?? 0);
}

/** For an agent whose count of input includes what was cached. Undefined where it reported nothing. */
export function splitOfTotal(total: number | undefined, parts: Omit<ModelUsage, "input">): ModelUsage | undefined {
  const { cached = 0, cacheWrite = 0, output } = parts;
  return total ? { ...parts, input: Math.max(0, total - cached - cacheWrite - output) } : undefined;
}

export function usageIn(line: string, format: UsageFormat): Usage | undefined {
  const record = format.mark.test(line) ? asObject(parseJson(line)) : undefined;
  const usage = record && format.read(record);
  return usage && Number.isFinite(usage.at) ? usage : undefined;
}

/** From the response that was the latest at `since`, through the one that was at `until`. */
export interface Span {
  since: number;
  until: number;
}

interface Sum {
  tokens: number;
  /** How many of the responses reported no usage. */
  unknown: number;
}

/** Adds up the responses in some spans of time. It takes the lines in order, and keeps none of them. */
export class Meter {
  /** The moments that no response has passed yet, the earliest last. */
  private readonly pending: number[];
  /** For each moment, the sums without and with the response that was then the latest. */
  private readonly readings = new Map<number, { before: Sum; through: Sum }>();
  /** The moments at which several responses came, so that none can be called the latest. */
  private readonly ties = new Set<number>();
  private before: Sum = { tokens: 0, unknown: 0 };
  private latest: { id: string; at: number; tokens: number | undefined } | undefined;
  private begun: number | undefined;
  private skipsFallbacks = false;

  constructor(spans: readonly Span[]) {
    this.pending = spans.flatMap(({ since, until }) => [since, until]).sort((a, b) => b - a);
  }

  add(usage: Usage): void {
    if (usage.id === undefined) {
      if (usage.model === undefined) this.begun ??= usage.at;
      return;
    }
    if (usage.fallback && this.skipsFallbacks) return;
    this.skipsFallbacks ||= !usage.fallback;
    if (usage.id === this.latest?.id) {
      this.latest.tokens = usage.tokens ?? this.latest.tokens;
      return;
    }
    // A resumed session may write old responses again.
    if (usage.at < (this.latest?.at ?? 0)) return;
    const at = this.begun ?? usage.at;
    this.before = this.pass(at);
    if (at === this.latest?.at && at === this.pending.at(-1)) this.ties.add(at);
    this.latest = { id: usage.id, at, tokens: usage.tokens };
    this.begun = undefined;
  }

  /** The tokens of the responses in any of these spans, each once. Undefined unless all of them are known. */
  spent(spans: readonly Span[]): number | undefined {
    if (this.begun !== undefined) this.add({ id: "unfinished", at: this.begun, tokens: undefined });
    this.pass(Infinity);
    let [total, reached] = [0, 0];
    for (const { since, until } of spans.toSorted((a, b) => a.since - b.since)) {
      const [from, to] = [this.readings.get(since)?.before, this.readings.get(until)?.through];
      if (!from || this.ties.has(since) || from.unknown !== to?.unknown) return undefined;
      total += Math.max(0, to.tokens - Math.max(from.tokens, reached));
      reached = Math.max(reached, to.tokens);
    }
    return total;
  }

  /** Takes the readings for the moments before this one, and returns the sum so far. */
  private pass(at: number): Sum {
    const { before, latest } = this;
    const unknown = before.unknown + (latest && latest.tokens === undefined ? 1 : 0);
    const through = { tokens: before.tokens + (latest?.tokens ?? 0), unknown };
    for (let moment; (moment = this.pending.at(-1)) !== undefined && moment < at; this.pending.pop()) {
      if (latest) this.readings.set(moment, { before, through });
    }
    return through;
  }
}
