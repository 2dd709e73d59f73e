/** What one response of a model took. The counts do not overlap: `input` is only what was not cached. */
export interface ModelUsage {
  model?: string | undefined;
  input: number;
  cached?: number | undefined;
  cacheWrite?: number | undefined;
  /** Written to a cache that lasts an hour, which costs more. */
  longCacheWrite?: number | undefined;
  output: number;
  /** It was served in fast mode or with priority, which costs more. */
  fast?: boolean | undefined;
  /** The agent's own figure. Once we have priced it, what it was counted as. */
  dollars?: number | undefined;
  /** The model has no price of its own, so `dollars` is a guess. */
  estimated?: boolean | undefined;
}

/** A plugin sends a response again if it cannot tell that it has arrived, under the same `id`. */
export type ReportedUsage = ModelUsage & { id?: string | undefined };

export const TOKEN_KINDS = ["input", "cached", "cacheWrite", "longCacheWrite", "output"] as const;

/** Dollars for a million tokens. A tier's price holds for a whole request whose input is over its `start`. */
export type Rate = number | { base: number; tiers: { start: number; price: number }[] };
export interface Rates extends Partial<Record<(typeof TOKEN_KINDS)[number], Rate>> {
  /** The model has no price of its own, and these are the prices of this relative. */
  like?: string;
}

export function tokensOf(usage: ModelUsage): number {
  return TOKEN_KINDS.reduce((sum, kind) => sum + (usage[kind] ?? 0), 0);
}

/** Adds `other` to `usage`, or subtracts it if `sign` is -1. */
export function addUsage(usage: ModelUsage, other: ModelUsage, sign = 1): ModelUsage {
  const sum = { ...usage };
  for (const kind of TOKEN_KINDS) if (other[kind]) sum[kind] = (usage[kind] ?? 0) + sign * other[kind];
  if (usage.dollars !== undefined) sum.dollars = usage.dollars + sign * (other.dollars ?? 0);
  return sum;
}

export const UNITS = ["calls", "tokens", "dollars", "minutes"] as const;
export type Unit = (typeof UNITS)[number];
export type Spent = Record<Unit, number>;

export function sumOf(...parts: Partial<Spent>[]): Spent {
  const sum = { calls: 0, tokens: 0, dollars: 0, minutes: 0 };
  for (const part of parts) for (const unit of UNITS) sum[unit] += part[unit] ?? 0;
  return sum;
}

/** What was spent, with the tokens by model, so that a price that is set later can still be applied. */
export interface Tally extends Spent {
  models?: ModelUsage[] | undefined;
}

/** Further models still count in the totals, at the price that they had. */
const MAX_MODELS = 32;

export function tallyOf(...parts: Partial<Tally>[]): Tally {
  const byModel = new Map<string, ModelUsage>();
  for (const usage of parts.flatMap(({ models = [] }) => models)) {
    const key = JSON.stringify([usage.model, usage.fast, usage.estimated, usage.dollars === undefined]);
    const known = byModel.get(key);
    if (known || byModel.size < MAX_MODELS) byModel.set(key, known ? addUsage(known, usage) : usage);
  }
  return { ...sumOf(...parts), ...(byModel.size > 0 && { models: [...byModel.values()] }) };
}

/** Some of its dollars are for a model without a price of its own. */
export function isEstimate({ models = [] }: Tally): boolean {
  return models.some(({ estimated }) => estimated);
}

/** What the earlier lines of a transcript say about the later ones. Each agent's reader keeps what it needs. */
export interface Notes {
  model?: string | undefined;
  fast?: boolean | undefined;
  /** The tokens in the conversation after the latest response. */
  size?: number | undefined;
  /** When the response began whose usage is still to come. */
  begun?: number | undefined;
  /** When the turn began that is still running, for an agent that may ask its model before the turn's first hook. */
  turnBegan?: number | undefined;
  /** Whose transcript it is. */
  thread?: string | undefined;
  /** Lines up to this time are a fork's copy of its parent. */
  copiedUntil?: number | undefined;
  skipsFallbacks?: boolean | undefined;
}

/** An agent's running total, with what we had counted when it wrote that. */
export interface Reckoning {
  began: number | undefined;
  theirs: Pick<Spent, "tokens" | "dollars">;
  ours: Pick<Spent, "tokens" | "dollars">;
}

/** How far a transcript has been counted. */
export interface Cursor extends Notes {
  /** The fingerprint of its path. */
  file: string;
  subagent?: string | undefined;
  offset: number;
  /** Responses from before this time are copies of ones that are no longer in `recent`. */
  since: number;
  /** The latest responses, which may be written again with higher counts. */
  recent?: { id: string; at: number; parts: ModelUsage[] }[] | undefined;
  /** The agent's latest running total. */
  reckoned?: Reckoning | undefined;
  /** Since then: some responses were not ours to count, and this many tokens were only guessed. */
  partial?: boolean | undefined;
  guessed?: number | undefined;
}

/** When a response began, and its tokens. They are null if it reported none. */
export type TimedTokens = [at: number, tokens: number | null];

/** What a `spend` entry adds. */
export interface Spending extends Partial<Omit<Tally, "minutes">> {
  /** The agent has been working up to this time. */
  until?: number | undefined;
  /**
   * The part of the transcript that was read. If parallel hooks start `from` the same offset, only the first counts.
   */
  read?: { from: number | undefined; to: Cursor } | undefined;
  /** List prices that were looked up, by model and time, or null for a model of no known family. */
  rates?: [key: string, rates: Rates | null][] | undefined;
  /** The responses behind `tokens`, from which a loop's cost is added up. */
  responses?: TimedTokens[] | undefined;
  /** Their ids, if a plugin has reported them. */
  reported?: string[] | undefined;
  /** When they were made, if they were found only after the session's last hook. */
  spentAt?: number | undefined;
  subagent?: string | undefined;
  /** We have watched the session since this time, so earlier responses are not ours to count. */
  since?: number | undefined;
  /** What the session had spent when its earlier log was pruned. */
  carried?: Spent | undefined;
  /** What the entry adds belongs in the ledger as well. */
  forLedger?: boolean | undefined;
  /** The ledger now has the bookings up to this number. */
  booked?: number | undefined;
  /** The batch of calls that these tokens paid for. */
  batch?: string | undefined;
  /** The model has been told that this limit is near. */
  warned?: string | undefined;
  /** The session draws on its agent's subscription. */
  onPlan?: true | undefined;
}

/** What one entry added, on its way to the ledger. */
export interface Booking extends Tally {
  at: number;
  turn: number;
  /** Counts up within one `book`, by which the ledger knows a line that is written twice. */
  number: number;
}

/** What a session has spent, with its subagents. */
export interface Spend {
  turn: Tally;
  session: Tally;
  turnBegan: number;
  /** Unset while the agent is not working. */
  workedUntil?: number | undefined;
  /** For each `grantKey`: the amount from which that limit counts, since the user has continued. */
  grants: Record<string, number>;
  warned: string[];
  onPlan?: true | undefined;
  batches: string[];
  /** The ids of the latest responses that a plugin has reported. */
  reported?: string[] | undefined;
  cursors: Cursor[];
  /** Of the transcripts whose cursors were dropped: the offset, by fingerprint. */
  offsets?: Record<string, number> | undefined;
  since?: number | undefined;
  /** `id` is that of the log's first entry for the ledger, and `open` has the bookings that may not be there yet. */
  book?: { id: string; count: number; open: Booking[] } | undefined;
  /** Once an offset is dropped too, responses up to this time are skipped so that none is counted twice. */
  forgottenUntil: number;
  rates: [key: string, rates: Rates | null][];
}

/** What an entry really added. */
export interface Counted {
  added: Tally;
  becameLarge: boolean;
}

const MAX_CURSORS = 64;
const MAX_OFFSETS = 2048;
const MAX_BOOKINGS = 256;
const KEPT = 32;
const KEPT_BATCHES = 8;
/** A gap between events counts for at most this long. A longer one is usually a sleeping laptop or an open question. */
const MAX_GAP_MS = 3_600_000;

export function newSpend(): Spend {
  const lists = { warned: [], batches: [], cursors: [], rates: [] };
  return { turn: sumOf(), session: sumOf(), turnBegan: 0, grants: {}, forgottenUntil: 0, ...lists };
}

export function minutesBetween(from: number | undefined, until: number): number {
  return Math.min(MAX_GAP_MS, Math.max(0, until - (from ?? until))) / 60_000;
}

/** Such a turn is mentioned to the user, whatever the budget. */
function isLarge({ calls, tokens }: Spent): boolean {
  return calls > 300 || tokens > 30_000_000;
}

export function cursorOf({ cursors, offsets }: Spend, file: string): Cursor | undefined {
  const offset = offsets?.[file];
  return (
    cursors.find((cursor) => cursor.file === file) ?? (offset === undefined ? undefined : { file, offset, since: 0 })
  );
}

/** A workflow can have hundreds of agents, so only the offset is kept of those that have been quiet longest. */
function dropOldestCursor(spend: Spend, at: number): void {
  const oldest = spend.cursors.findIndex(({ subagent }) => subagent !== undefined);
  const [dropped] = spend.cursors.splice(Math.max(0, oldest), 1);
  if (!dropped) return;
  const others = Object.entries(spend.offsets ?? {}).filter(([file]) => file !== dropped.file);
  if (others.length >= MAX_OFFSETS) spend.forgottenUntil = at;
  spend.offsets = { ...Object.fromEntries(others.slice(1 - MAX_OFFSETS)), [dropped.file]: dropped.offset };
}

/** Returns false if another hook has read that part already. */
function moveCursor(spend: Spend, { from, to }: NonNullable<Spending["read"]>, at: number): boolean {
  if (cursorOf(spend, to.file)?.offset !== from) return false;
  spend.cursors = [...spend.cursors.filter(({ file }) => file !== to.file), to];
  if (spend.cursors.length > MAX_CURSORS) dropOldestCursor(spend, at);
  return true;
}

type SpendEntry = Spending & { id: string; at: number };

function keepBook(spend: Spend, { id, at, until, spentAt, forLedger, booked = 0 }: SpendEntry, added: Tally): void {
  if (forLedger && UNITS.some((unit) => added[unit] !== 0)) {
    const book = (spend.book ??= { id, count: 0, open: [] });
    book.open.push({ ...added, at: until ?? spentAt ?? at, turn: spend.turnBegan, number: ++book.count });
  }
  if (spend.book) spend.book.open = spend.book.open.filter(({ number }) => number > booked).slice(-MAX_BOOKINGS);
}

/** Adds an entry to the turn's and the session's totals. Time spent `waiting` for the user at a stop is not counted. */
export function addSpending(spend: Spend, spending: SpendEntry, waiting: boolean): Counted {
  const { calls, tokens, dollars, models, until, read, rates, warned, batch, reported, carried = {} } = spending;
  const minutes = until === undefined || waiting ? 0 : minutesBetween(spend.workedUntil, until);
  const isNew = !read || moveCursor(spend, read, spending.at);
  const added = tallyOf({ calls, minutes }, isNew ? { tokens, dollars, models } : {});
  spend.workedUntil = until ?? spend.workedUntil;
  spend.turnBegan ||= until ?? 0;
  const wasLarge = isLarge(spend.turn);
  spend.turn = tallyOf(spend.turn, added);
  spend.session = tallyOf(spend.session, added, spend.since === undefined ? carried : {});
  spend.since ??= spending.since;
  keepBook(spend, spending, added);
  if (rates) spend.rates = [...spend.rates, ...rates].slice(-KEPT);
  if (spending.onPlan) spend.onPlan = true;
  if (warned) spend.warned = [...spend.warned, warned].slice(-KEPT);
  if (reported) spend.reported = [...(spend.reported ?? []).slice(-KEPT), ...reported];
  if (batch !== undefined) spend.batches = [...spend.batches, batch].slice(-KEPT_BATCHES);
  return { added, becameLarge: !wasLarge && isLarge(spend.turn) };
}

/** `at` is 0 where the time is not known, as for a prompt in a trace. */
export function beginTurn(spend: Spend, at: number): void {
  spend.turn = sumOf();
  spend.turnBegan = at;
  spend.workedUntil = at || undefined;
  spend.grants = Object.fromEntries(Object.entries(spend.grants).filter(([limit]) => !limit.startsWith("turn.")));
}
