import type { Call } from "../../brake/call";
import type { ModelUsage, Spending } from "../../brake/budget/spend";
import { logFault } from "../../store/presence/faults";
import type { Log } from "../../store/sessions/log";
import { messageOf } from "../../system/files";
import { Pricer } from "../usage/pricing";
import { newResponses, type Reading } from "../usage/responses";

/** Clocks of files and of processes differ a little, and a response may precede the first hook that we get. */
const SLACK_MS = 60_000;
/** For a turn whose prompt we did not see. */
const UNSEEN_TURN_MS = 3_600_000;

export interface Work {
  calls?: readonly Call[];
  usage?: ModelUsage[] | undefined;
  subagent?: string | undefined;
  /** The agent was at work up to this time. Absent where it may have been waiting for the user. */
  until?: number | undefined;
  /** The session starts or gets a prompt. */
  opening?: boolean;
}

/** An agent may give only a response's total, with each of the parallel calls that it made. */
function totalsOf({ session }: Log, calls: readonly Call[]): ModelUsage[] {
  const isFirst = ({ batch }: Call, index: number): boolean =>
    batch === undefined || (!session.spend.batches.includes(batch) && calls[index - 1]?.batch !== batch);
  return calls.flatMap((call, index) => (call.tokens && isFirst(call, index) ? { input: call.tokens, output: 0 } : []));
}

function readingsOf({ session, now }: Log, { subagent, opening = false }: Work): Reading[] {
  const began = opening ? now : session.spend.turnBegan || now - UNSEEN_TURN_MS;
  return newResponses(session, { subagent, opening, since: began - SLACK_MS });
}

function count(log: Log, work: Work): void {
  const { session } = log;
  const { calls = [], until } = work;
  const reported = work.usage ?? totalsOf(log, calls);
  const batch = work.usage ? undefined : calls.findLast(({ tokens }) => tokens)?.batch;
  const parts: Partial<Reading>[] = readingsOf(log, work);
  // Mostly there is one reading, and one entry says it all.
  if (reported.length > 0 || (parts.length === 0 && (calls.length > 0 || until !== undefined)))
    parts.push({ responses: reported });
  if (parts.length === 0) return;

  const pricer = new Pricer(log.config.prices, session.spend.rates);
  const priced = parts.map(({ responses = [] }) => pricer.price(responses));
  const rates = pricer.lookedUp.length > 0 ? pricer.lookedUp : undefined;
  const spendings = priced.map(({ tokens, dollars, unpriced }, index): Spending => {
    const once = index === 0 && { calls: calls.length, until, rates, batch };
    return { ...once, tokens, dollars, read: parts[index]?.read, unpriced: unpriced.length > 0 ? unpriced : undefined };
  });
  log.append(spendings.map((spending) => ({ type: "spend", ...spending })));
}

/** Counts what the agent has spent since its last event. A fault here must not switch off the rules for loops. */
export function countSpending(log: Log, work: Work): void {
  try {
    count(log, work);
  } catch (error) {
    if (!log.home) throw error;
    logFault(log.home.root, `counting what ${log.key} has spent: ${messageOf(error)}`);
  }
}
