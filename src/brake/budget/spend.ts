/** What one response of a model took. The counts do not overlap: `input` is only what was not cached. */
export interface ModelUsage {
  model?: string | undefined;
  input: number;
  cached?: number | undefined;
  cacheWrite?: number | undefined;
  /** Written to a cache that lasts an hour, which costs more. */
  longCacheWrite?: number | undefined;
  output: number;
  /** The agent's own figure. */
  dollars?: number | undefined;
}

export const TOKEN_KINDS = ["input", "cached", "cacheWrite", "longCacheWrite", "output"] as const;

/** Dollars for a million tokens. A tier's price holds for a whole request whose input is over its `start`. */
export type Rate = number | { base: number; tiers: { start: number; price: number }[] };
export type Rates = Partial<Record<(typeof TOKEN_KINDS)[number], Rate>>;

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

/** How far a transcript has been counted. */
export interface Cursor {
  /** The fingerprint of its path. */
  file: string;
  subagent?: string | undefined;
  offset: number;
  /** Responses from before this time do not count. */
  since: number;
  /** The latest response, which may be written again with higher counts. */
  last?: { id: string; usage: ModelUsage } | undefined;
  model?: string | undefined;
  skipsFallbacks?: boolean | undefined;
}

/** What a `spend` entry adds. */
export interface Spending extends Partial<Omit<Spent, "minutes">> {
  /** The agent has been working up to this time. */
  until?: number | undefined;
  /**
   * The part of the transcript that was read. If parallel hooks start `from` the same offset, only the first counts.
   */
  read?: { from: number | undefined; to: Cursor } | undefined;
  /** List prices that were looked up, or null for a model that has none. */
  rates?: [model: string, rates: Rates | null][] | undefined;
  /** The responses among these tokens whose model has no price. */
  unpriced?: ModelUsage[] | undefined;
  /** The batch of calls that these tokens paid for. */
  batch?: string | undefined;
  /** The model has been told that this limit is near. */
  warned?: string | undefined;
  /** The session draws on its agent's subscription. */
  onPlan?: true | undefined;
}

/** What a session has spent, with its subagents. */
export interface Spend {
  turn: Spent;
  session: Spent;
  turnBegan: number;
  /** Unset while the agent is not working. */
  workedUntil?: number | undefined;
  /** For each `grantKey`: the amount from which that limit counts, since the user has continued. */
  grants: Record<string, number>;
  warned: string[];
  onPlan?: true | undefined;
  batches: string[];
  cursors: Cursor[];
  /** Once a transcript's cursor is dropped, responses up to this time are skipped so that none is counted twice. */
  forgottenUntil: number;
  rates: [model: string, rates: Rates | null][];
}

/** What an entry really added. */
export interface Counted {
  added: Spent;
  becameLarge: boolean;
}

const MAX_CURSORS = 64;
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

/** Returns false if another hook has read that part already. */
function moveCursor(spend: Spend, { from, to }: NonNullable<Spending["read"]>): boolean {
  if (spend.cursors.find(({ file }) => file === to.file)?.offset !== from) return false;
  spend.cursors = [...spend.cursors.filter(({ file }) => file !== to.file), to];
  if (spend.cursors.length <= MAX_CURSORS) return true;
  const oldest = spend.cursors.findIndex(({ subagent }) => subagent !== undefined);
  const [dropped] = spend.cursors.splice(oldest, 1);
  spend.forgottenUntil = Math.max(spend.forgottenUntil, dropped?.since ?? 0);
  return true;
}

/** Adds an entry to the turn's and the session's totals. Time spent `waiting` for the user at a stop is not counted. */
export function addSpending(spend: Spend, spending: Spending, waiting: boolean): Counted {
  const { calls, tokens, dollars, until, read, rates, warned, batch } = spending;
  const minutes = until === undefined || waiting ? 0 : minutesBetween(spend.workedUntil, until);
  const added = sumOf({ calls, minutes }, !read || moveCursor(spend, read) ? { tokens, dollars } : {});
  spend.workedUntil = until ?? spend.workedUntil;
  spend.turnBegan ||= until ?? 0;
  const wasLarge = isLarge(spend.turn);
  spend.turn = sumOf(spend.turn, added);
  spend.session = sumOf(spend.session, added);
  if (rates) spend.rates = [...spend.rates, ...rates].slice(-KEPT);
  if (spending.onPlan) spend.onPlan = true;
  if (warned) spend.warned = [...spend.warned, warned].slice(-KEPT);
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
