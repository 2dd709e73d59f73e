import type { Spend } from "./budget/spend";
import type { ClosedStop, Entry, Origin } from "./entry";

// An answer is spent only when a model has responded to it. Until then it goes back to waiting whenever it may have
// been lost: by a hook that was killed, or by a request that failed.

/** An answer that a hook has taken for its reply. */
export interface HandedAnswer {
  stop: ClosedStop;
  /** The id of the `offer` entry that took it. */
  offer: string;
  hook: Origin["process"];
  /** The hook has printed its reply. */
  delivered: boolean;
  /** The agent that got it, the batch that it came after, and the session's tokens by then. */
  subagent: string | undefined;
  batch: string | undefined;
  tokens: number;
}

/** The part of a session that follows its answers. */
export interface Answers {
  /** Answered stops whose text waits for a hook. */
  undelivered: ClosedStop[];
  handed?: HandedAnswer[] | undefined;
  spend: Spend;
}

type AnswerEntry = Extract<Entry, { type: "offer" | "deliver" | "recall" | "heard" }>;

/** Puts answers that no model has responded to back among those that wait: the one with this id, or all. */
export function recallAnswers(session: Answers, answer?: string): void {
  const { handed = [] } = session;
  const recalled = handed.filter(({ stop }) => answer === undefined || stop.entry === answer);
  if (recalled.length === 0) return;
  session.undelivered = [...recalled.map(({ stop }) => stop), ...session.undelivered];
  session.handed = handed.filter((one) => !recalled.includes(one));
}

export function applyToAnswer(session: Answers, entry: AnswerEntry): void {
  if (entry.type === "recall") {
    recallAnswers(session, entry.answer);
    return;
  }
  const waiting = session.undelivered.find((stop) => stop.entry === entry.answer);
  const handed = session.handed ?? [];
  session.undelivered = session.undelivered.filter((stop) => stop !== waiting);
  // Of parallel hooks, only the first finds the answer waiting.
  if (entry.type === "offer" && waiting) {
    const { id: offer, hook, subagent, batch } = entry;
    const { tokens } = session.spend.session;
    session.handed = [...handed, { stop: waiting, offer, hook, delivered: false, subagent, batch, tokens }];
  }
  if (entry.type === "deliver") for (const one of handed) one.delivered ||= one.stop.entry === entry.answer;
  if (entry.type === "heard") session.handed = handed.filter(({ stop }) => stop.entry !== entry.answer);
}
