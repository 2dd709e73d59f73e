import { findAgent } from "../../agents";
import type { RunningTotal } from "../../agents/history/usage";
import {
  sumOf,
  tallyOf,
  type Cursor,
  type ModelUsage,
  type ReportedUsage,
  type Spending,
  type Spent,
  type Tally,
  type TimedTokens,
} from "../../brake/budget/spend";
import type { Call } from "../../brake/call";
import { logFault } from "../../store/presence/faults";
import type { Log } from "../../store/sessions/log";
import { prunedTotal } from "../../store/sessions/pruned-totals";
import { addToRun } from "../../store/sessions/run-ledger";
import { addToLedger } from "../../store/sessions/usage-ledger";
import { messageOf } from "../../system/files";
import { correction, sumOfTotal, timedTokens } from "./counter";
import { Pricer } from "./pricing";
import { newResponses, type Reading } from "./responses";

/** If we missed a session's start and its prompt, its turn is taken to have begun this long ago. */
const UNSEEN_TURN_MS = 3_600_000;
/** An agent begins to count a little before it runs its first hook. */
const START_UP_MS = 60_000;
/** An entry lists no more responses than this. It only limits how far back a loop's cost is known. */
const MAX_LISTED = 2000;

export interface Work {
  calls?: readonly Call[];
  usage?: ReportedUsage[] | undefined;
  subagent?: string | undefined;
  /** The agent was at work up to this time. Absent where it may have been waiting for the user. */
  until?: number | undefined;
  /** The session starts or gets a prompt. */
  opening?: boolean;
  /** No event of the session has led to this count, so what it finds belongs to the day when it was spent. */
  late?: boolean;
}

/** Makes the `spend` entries for one event. */
class Count {
  readonly spendings: Spending[] = [];
  readonly pricer: Pricer;
  /** The session's total, with what has been found for this event so far. */
  private total: Spent;

  constructor(
    private readonly log: Log,
    private readonly since: number,
  ) {
    this.pricer = new Pricer(log.config.prices, log.session.spend.rates);
    this.total = log.session.spend.session;
  }

  addReading({ read, found }: Reading, late: boolean): void {
    const { to: cursor } = read;
    const responses: TimedTokens[] = [];
    let tally = tallyOf();
    for (const item of found) {
      if (item === "history") cursor.partial = true;
      else if ("total" in item) tally = tallyOf(tally, this.reckon(cursor, item));
      else {
        const priced = this.price(item.parts, item.at);
        tally = tallyOf(tally, priced);
        responses.push(timedTokens(item));
        if (item.guessed) cursor.guessed = (cursor.guessed ?? 0) + priced.tokens;
      }
    }
    const spentAt = late ? Math.min(this.log.now, responses.at(-1)?.[0] ?? this.log.session.heardAt) : undefined;
    this.add(tally, responses, { read, subagent: cursor.subagent, spentAt });
  }

  /** A plugin reports responses with the calls that they made. A trace may have only each response's total. */
  addReported({ calls = [], usage, subagent, until = this.log.now }: Work): void {
    const { origin, spend } = this.log.session;
    const isFirst = ({ batch }: Call, index: number): boolean =>
      batch === undefined || (!spend.batches.includes(batch) && calls[index - 1]?.batch !== batch);
    const isTrace = !findAgent(origin?.agent)?.usage;
    const totals = (isTrace && !usage ? calls.filter(isFirst) : []).map(({ at, tokens }) => ({
      at,
      parts: tokens ? [{ input: tokens, output: 0 }] : [],
    }));
    const at = Math.min(until, ...calls.map((call) => call.at));
    const fresh = (usage ?? []).filter(({ id }) => id === undefined || !spend.reported?.includes(id));
    const ids = fresh.flatMap(({ id }) => id ?? []);
    const responses = fresh.length > 0 ? [{ at, parts: fresh.map((part) => ({ ...part, id: undefined })) }] : totals;
    if (responses.length === 0) return;
    const tally = tallyOf(...responses.map(({ parts }) => this.price(parts, until)));
    const batch = isTrace && tally.tokens > 0 ? calls.at(-1)?.batch : undefined;
    this.add(tally, responses.map(timedTokens), { subagent, batch, reported: ids.length > 0 ? ids : undefined });
  }

  private price(parts: ModelUsage[], at: number): Tally {
    const tally = this.pricer.tally(parts, at);
    this.total = sumOf(this.total, tally);
    return tally;
  }

  /** Brings our count up to the agent's own, if both cover the same stretch of the session. */
  private reckon(cursor: Cursor, total: RunningTotal): Tally {
    const { began } = total;
    const theirs = sumOfTotal(total);
    const { reckoned, partial, guessed = 0 } = cursor;
    const before = reckoned?.began === began ? reckoned : undefined;
    const isComparable = !partial && (before !== undefined || (began ?? Infinity) >= this.since - START_UP_MS);
    const gapIn = (unit: "tokens" | "dollars"): number =>
      theirs[unit] - (before?.theirs[unit] ?? 0) - (this.total[unit] - (reckoned?.ours[unit] ?? 0));
    // With prices of the user's own, our dollars are not meant to be the agent's.
    const dollars = Object.keys(this.log.config.prices).length > 0 ? 0 : gapIn("dollars");
    const missed = isComparable ? correction(total, { tokens: gapIn("tokens"), dollars }, guessed) : undefined;
    const tally = this.price(missed ? [missed] : [], this.log.now);
    cursor.reckoned = { began, theirs, ours: { tokens: this.total.tokens, dollars: this.total.dollars } };
    cursor.partial = cursor.guessed = undefined;
    return tally;
  }

  private add({ tokens, dollars, models }: Tally, responses: TimedTokens[], more: Spending): void {
    const listed = responses.length > 0 ? responses.slice(-MAX_LISTED) : undefined;
    this.spendings.push({ tokens, dollars, models, responses: listed, ...more });
  }
}

/** Notes from when on the session's responses count, and what it had spent before its last log was pruned. */
function beginCounting(log: Log, opening: boolean): number {
  const { turnBegan, session } = log.session.spend;
  const since = turnBegan || (opening ? log.now : log.now - UNSEEN_TURN_MS);
  const carried = log.home && session.calls + session.tokens === 0 ? prunedTotal(log.home, log.key) : undefined;
  log.append([{ type: "spend", since, carried }]);
  return since;
}

function count(log: Log, work: Work): void {
  const { calls = [], until, opening = false, late = false } = work;
  const since = log.session.spend.since ?? beginCounting(log, opening);
  const counting = new Count(log, since);
  for (const reading of newResponses(log.session, { now: log.now, since, opening })) counting.addReading(reading, late);
  counting.addReported(work);

  // Mostly there is one reading, and one entry says it all.
  const [first, ...others] = counting.spendings;
  if (!first && calls.length === 0 && until === undefined) return;
  const { lookedUp } = counting.pricer;
  const once = { calls: calls.length, until, rates: lookedUp.length > 0 ? lookedUp : undefined };
  const forLedger = log.home !== undefined;
  log.append([{ ...first, ...once }, ...others].map((spending) => ({ type: "spend", ...spending, forLedger })));
}

/**
 * Copies into the ledger what the log has gained, and then says so in the log. If a hook is killed on the way, the
 * next one writes those lines again, and the ledger counts each once.
 */
function book(log: Log): void {
  const { origin, spend } = log.session;
  const last = spend.book?.open.at(-1);
  if (!log.home || !origin || !spend.book || !last) return;
  const { agent, session, cwd, job } = origin;
  const place = { agent, session, cwd, job, book: spend.book.id };
  for (const booking of spend.book.open) addToLedger(log.home, { ...booking, ...place });
  // A run's minutes are those of its own clock.
  for (const run of origin.run ? [origin.run.id, ...(origin.run.within ?? [])] : [])
    for (const booking of spend.book.open) addToRun(log.home, run, { ...booking, ...place, minutes: 0 });
  log.append([{ type: "spend", booked: last.number }]);
}

/** Counts what the agent has spent since its last event. A fault here must not switch off the rules for loops. */
export function countSpending(log: Log, work: Work): void {
  try {
    count(log, work);
    book(log);
  } catch (error) {
    if (!log.home) throw error;
    logFault(log.home.root, `counting what ${log.key} has spent: ${messageOf(error)}`);
  }
}
