import type { Recording } from "../../agents/history/history";
import { usageIn, type RunningTotal, type Usage, type UsageFormat } from "../../agents/history/usage";
import {
  addUsage,
  TOKEN_KINDS,
  tokensOf,
  type Cursor,
  type ModelUsage,
  type Reckoning,
  type TimedTokens,
} from "../../brake/budget/spend";

// The one place where lines of a transcript become responses. Hooks, `brake usage` and the audit all count with it.

/** The lines about one response are never further apart than this many other responses. */
const RECENT = 4;

/** What one line adds. A response that is written again adds only what its counts have grown by. */
export interface Counted {
  id: string;
  /** The time of the response's first line. */
  at: number;
  /** Empty if the response has reported no usage. */
  parts: ModelUsage[];
  guessed?: boolean | undefined;
}

export function timedTokens({ at, parts }: Pick<Counted, "at" | "parts">): TimedTokens {
  return [at, parts.reduce((sum, part) => sum + tokensOf(part), 0) || null];
}

/** Old responses are written again with their old times. A time that lies ahead of `now` says nothing about later ones. */
function raiseSince(cursor: Cursor, time: number, now: number): void {
  if (time <= now) cursor.since = Math.max(cursor.since, time);
}

function takeResponse(
  cursor: Cursor,
  { id, at, split, extras = [], guessed }: Usage,
  now: number,
): Counted | undefined {
  const recent = cursor.recent ?? [];
  const known = recent.find((response) => response.id === id);
  if (!known && at < cursor.since) return undefined;
  const all = split ? [split, ...extras] : [];
  const parts = all
    .map((part, index) => (known?.parts[index] ? addUsage(part, known.parts[index], -1) : part))
    .filter((part) => tokensOf(part) > 0);
  if (known && parts.length === 0) return undefined;
  const latest = { id, at: known?.at ?? at, parts: all };
  const remembered = [...recent.filter((response) => response !== known), latest];
  cursor.recent = remembered.slice(-RECENT);
  if (remembered.length > RECENT) raiseSince(cursor, Math.min(...cursor.recent.map((response) => response.at)), now);
  return { id, at: latest.at, parts, guessed };
}

/** What a line adds to those before it, of which the cursor keeps what it needs. */
export function takeLine(
  cursor: Cursor,
  line: string,
  format: UsageFormat,
  now: number,
): Counted | RunningTotal | undefined {
  const usage = usageIn(line, format, cursor);
  if (!usage || !("total" in usage)) return usage && takeResponse(cursor, usage, now);
  // The agent has exited, and some providers number their responses from 1 again in the next run.
  for (const { at } of cursor.recent ?? []) raiseSince(cursor, at + 1, now);
  cursor.recent = undefined;
  return usage;
}

/** A copy of a response has its id and its time, in the same transcript or in a fork's. */
export function identityOf({ id, at, parts }: Counted): string {
  return `${id} ${at} ${timedTokens({ at, parts })[1]}`;
}

/** Everything that a past session's record says about its spending. It yields for every line, so a caller can pause. */
export function* countedIn(
  { usage: format, responses = [] }: Recording,
  lines: Iterable<{ text: string }>,
): Generator<Counted | RunningTotal | undefined> {
  for (const { id, at, split } of responses) yield { id, at, parts: split ? [split] : [] };
  if (!format) return;
  const cursor: Cursor = { file: "", offset: 0, since: 0 };
  const seen = new Set<string>();
  for (const { text } of lines) {
    // Here every response is remembered, so no time has to be trusted.
    const counted = takeLine(cursor, text, format, -Infinity);
    const isCopy = counted && "id" in counted && seen.size === seen.add(identityOf(counted)).size;
    yield isCopy ? undefined : counted;
  }
}

export function sumOfTotal({ total }: RunningTotal): Reckoning["theirs"] {
  const tokens = total.reduce((sum, usage) => sum + tokensOf(usage), 0);
  return { tokens, dollars: total.reduce((sum, { dollars = 0 }) => sum + dollars, 0) };
}

/**
 * What must be added to our count to make it the agent's own, which is ahead of ours by `gap`. That is what compaction,
 * titles and the like took. Nothing is taken back but the tokens that we only `guessed`.
 */
export function correction({ total }: RunningTotal, gap: Reckoning["theirs"], guessed: number): ModelUsage | undefined {
  const [main] = total.toSorted((a, b) => tokensOf(b) - tokensOf(a));
  if (!main || tokensOf(main) === 0 || gap.tokens < -guessed) return undefined;
  // Sums of prices differ in their last digits.
  const dollars = gap.dollars > 1e-6 ? gap.dollars : undefined;
  if (gap.tokens === 0 && dollars === undefined) return undefined;
  const usage: ModelUsage = { model: main.model, input: 0, output: 0, dollars };
  if (gap.tokens < 0) return { ...usage, cached: gap.tokens };
  for (const kind of TOKEN_KINDS) usage[kind] = Math.floor((gap.tokens * (main[kind] ?? 0)) / tokensOf(main));
  return { ...usage, input: usage.input + gap.tokens - tokensOf(usage) };
}
