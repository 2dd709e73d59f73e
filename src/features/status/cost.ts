import { statSync } from "node:fs";
import { findAgent } from "../../agents";
import { Meter, usageIn, type Span, type Usage, type UsageFormat } from "../../agents/history/usage";
import { logLastingFault } from "../../store/presence/faults";
import { errorCode, messageOf } from "../../system/files";
import { linesFromEnd } from "../../system/reading/tail";
import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { asNumber, asObject, asString } from "../../system/json";
import { logFile, sessionKey } from "../../store/sessions/session-log";

// What a streak or a stop has cost is worked out when it is shown, so that no hook pays for it.

export interface TimeRange {
  since: number;
  /** Without it, up to now. */
  until?: number | undefined;
  subagent?: string | undefined;
}

/** What is still going on is measured again at each change, so the search for its start has a bound. */
const MAX_OPEN_BYTES = 64 << 20;
const KNOWN_AT_MOST = 256;
/** The status is asked for once a second, and mostly the transcript has not changed. */
const known = new Map<string, number | undefined>();

/** An agent without a transcript reports each response's tokens with its calls, and so they are in our own log. */
function reportedUsage(subagent: string | undefined): UsageFormat {
  return {
    mark: /"type":"call"/,
    read(entry) {
      const step = asObject(entry.step);
      if (!step || step.subagent !== subagent) return undefined;
      return { id: asString(step.batch) ?? String(entry.id), at: Number(step.at), tokens: asNumber(step.tokens) };
    },
  };
}

function readMeter(file: string, format: UsageFormat, spans: Span[], maxBytes: number): Meter {
  const since = spans.reduce((first, span) => Math.min(first, span.since), Infinity);
  const found: Usage[] = [];
  for (const line of linesFromEnd(file, maxBytes)) {
    const usage = usageIn(line, format);
    if (usage) found.push(usage);
    if (usage?.id !== undefined && usage.at < since) break;
  }
  const meter = new Meter(spans);
  for (const usage of found.reverse()) meter.add(usage);
  return meter;
}

function measure(file: string, format: UsageFormat, { since, until }: TimeRange): number | undefined {
  const spans = [{ since, until: until ?? Number.MAX_VALUE }];
  return readMeter(file, format, spans, until === undefined ? MAX_OPEN_BYTES : Infinity).spent(spans);
}

function recordOf(home: Home, origin: Origin, subagent: string | undefined): [string | undefined, UsageFormat] {
  const { agent, session, transcript } = origin;
  const descriptor = findAgent(agent);
  const format = descriptor?.usage?.format && descriptor.setup?.().transcripts?.[0];
  if (!format) return [logFile(home, sessionKey(origin)), reportedUsage(subagent)];
  return [transcript && subagent ? format.ofSubagent?.(transcript, session, subagent) : transcript, format.usage];
}

/** The agent's files are its own to move or delete. Anything else is a fault. */
function noteFailure(home: Home, error: unknown): void {
  if (errorCode(error) !== "ENOENT") logLastingFault(home.root, `tokens could not be counted: ${messageOf(error)}`);
}

/** The tokens of every response from the one that made the first attempt on. Undefined unless the agent recorded them all. */
export function tokensSpent(home: Home, origin: Origin | undefined, range: TimeRange): number | undefined {
  if (!origin) return undefined;
  try {
    const [file, format] = recordOf(home, origin, range.subagent);
    if (!file) return undefined;
    const key = JSON.stringify([file, statSync(file).size, range.since, range.until, range.subagent]);
    if (known.size > KNOWN_AT_MOST) known.clear();
    if (!known.has(key)) known.set(key, measure(file, format, range));
    return known.get(key);
  } catch (error) {
    noteFailure(home, error);
    return undefined;
  }
}

/** For many spans of one session, in one reading of its record. */
export function meterOf(home: Home, origin: Origin | undefined, spans: Span[], subagent?: string): Meter | undefined {
  if (!origin) return undefined;
  try {
    const [file, format] = recordOf(home, origin, subagent);
    return file ? readMeter(file, format, spans, Infinity) : undefined;
  } catch (error) {
    noteFailure(home, error);
    return undefined;
  }
}

export function costText(tokens: number | undefined): string {
  return tokens === undefined ? "tokens unknown" : `${tokens.toLocaleString("en")} tokens`;
}

/** For a line that is better off without "tokens unknown". */
export function knownCost(tokens: number | undefined): string | undefined {
  return tokens === undefined ? undefined : costText(tokens);
}

/** As in " (3,000 tokens)", or nothing. */
export function costAside(tokens: number | undefined): string {
  return tokens === undefined ? "" : ` (${costText(tokens)})`;
}
