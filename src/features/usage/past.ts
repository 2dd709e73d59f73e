import { historyFiles, type OnError } from "../../agents/history/find";
import type { Recording } from "../../agents/history/history";
import { recordingsIn, recordLines } from "../../agents/history/recording";
import type { RunningTotal } from "../../agents/history/usage";
import { minutesBetween, sumOf, tallyOf, type Spent, type Tally } from "../../brake/budget/spend";
import { mergeLine, type LedgerLine } from "../../store/sessions/usage-ledger";
import type { Home } from "../../store/settings/home";
import { fingerprint } from "../../text/fingerprint";
import type { Call } from "../../brake/call";
import { correction, countedIn, identityOf, sumOfTotal } from "./counter";
import { Pricer } from "./pricing";

// What sessions spent while we were not watching, from the agents' own records.

/** A prompt has no time in a recording, so a response this long before a turn's first call counts as its own. */
const LEAD_MS = 60_000;
/** How long an agent may have been open before its first response. */
const BEFORE_FIRST_RESPONSE_MS = 3_600_000;

export function sessionId({ agent, session }: { agent: string; session: string }): string {
  return `${agent} ${session}`;
}

type Place = Pick<LedgerLine, "agent" | "session" | "cwd" | "job">;

/** What a session's files add up to, copies included, for comparing with the agent's own total. */
interface Account {
  spent: Spent;
  guessed: number;
  /** The time of its first response. */
  first: number;
  isFork?: true;
  /** The latest total, unless responses came after it, and the line that a correction goes to. */
  reckoned?: { total: RunningTotal; line: LedgerLine } | undefined;
}

function callIdentity({ at, batch, input }: Call): string {
  return `${at} ${batch ?? ""} ${input}`;
}

class PastReader {
  private readonly turns = new Map<string, LedgerLine>();
  private readonly accounts = new Map<string, Account>();
  /** A forked session holds a copy of its parent's calls and responses. */
  private readonly seen = new Set<string>();
  private readonly pricer: Pricer;

  constructor(private readonly home: Home) {
    this.pricer = new Pricer(home.config.prices);
  }

  /** Notes what the ledger already has of a session, so that a fork's copy of it is not counted again. */
  skip(file: string, recording: Recording, since: number): void {
    for (const events of recording.events)
      for (const event of events)
        if (event.type === "call" && event.call.at >= since) this.isNew(callIdentity(event.call));
    for (const item of countedIn(recording, recordLines(file)))
      if (item && "id" in item && item.at >= since) this.isNew(identityOf(item));
  }

  read(file: string, recording: Recording, place: Place): void {
    const starts: number[] = [];
    const lineOf = (at: number, spent: Partial<Tally>): LedgerLine => {
      const turn = starts.findLast((start) => start <= at + LEAD_MS) ?? 0;
      return { ...place, at, turn, ...tallyOf(spent), unwatched: true };
    };
    let previous: number | undefined;
    for (const events of recording.events) {
      for (const event of events) {
        if (event.type === "prompt") previous = undefined;
        if (event.type !== "call") continue;
        const { at } = event.call;
        if (previous === undefined) starts.push(at);
        const spent = { calls: 1, minutes: minutesBetween(previous, at) };
        if (this.isNew(callIdentity(event.call))) mergeLine(this.turns, lineOf(at, spent));
        previous = at;
      }
    }
    for (const { at, split } of recording.totals ?? [])
      mergeLine(this.turns, lineOf(starts.at(-1) ?? at, this.pricer.tally(split ? [split] : [], at)));

    const account = this.accounts.get(sessionId(place)) ?? { spent: sumOf(), guessed: 0, first: Infinity };
    this.accounts.set(sessionId(place), account);
    let latest = 0;
    for (const item of countedIn(recording, recordLines(file))) {
      if (!item) continue;
      if ("total" in item) {
        account.reckoned = latest > 0 ? { total: item, line: lineOf(latest, {}) } : undefined;
        continue;
      }
      const tally = this.pricer.tally(item.parts, item.at);
      account.spent = sumOf(account.spent, tally);
      account.first = Math.min(account.first, item.at);
      if (item.guessed) account.guessed += tally.tokens;
      if (account.reckoned?.line.at === latest) account.reckoned = undefined;
      latest = item.at;
      if (this.isNew(identityOf(item))) mergeLine(this.turns, lineOf(item.at, tally));
      // The total of a fork includes what its parent spent, of which it may have copied only a part.
      else account.isFork = true;
    }
  }

  lines(): LedgerLine[] {
    for (const account of this.accounts.values()) this.correct(account);
    return [...this.turns.values()];
  }

  private correct({ spent, guessed, first, reckoned, isFork }: Account): void {
    // A total that began long before the first response includes another session's.
    if (!reckoned || isFork || (reckoned.total.began ?? first) < first - BEFORE_FIRST_RESPONSE_MS) return;
    const { total, line } = reckoned;
    const theirs = sumOfTotal(total);
    const dollars = Object.keys(this.home.config.prices).length > 0 ? 0 : theirs.dollars - spent.dollars;
    const missed = correction(total, { tokens: theirs.tokens - spent.tokens, dollars }, guessed);
    if (missed) mergeLine(this.turns, { ...line, ...this.pricer.tally([missed], line.at) });
  }

  private isNew(identity: string): boolean {
    return this.seen.size < this.seen.add(fingerprint(identity)).size;
  }
}

/** Reads the files that were written since then, but for the sessions that are `watched`, each from some time on. */
export function pastSpending(
  home: Home,
  since: number,
  watched: ReadonlyMap<string, number>,
  onError: OnError,
): LedgerLine[] {
  const reader = new PastReader(home);
  const visit = (file: string, use: (recording: Recording, place: Place) => void): void => {
    try {
      for (const recording of recordingsIn(file, () => undefined)) {
        const { agent, session = "", cwd, job } = recording;
        if (agent !== undefined) use(recording, { agent, session, cwd, job });
      }
    } catch (error) {
      onError(file, error);
    }
  };
  // A watched transcript is read only if a later one from its folder is not watched, since that may be its fork.
  const unread = new Map<string, { file: string; from: number }[]>();
  for (const { file } of historyFiles(home, onError, since).toReversed()) {
    visit(file, (recording, place) => {
      const folder = `${place.agent} ${place.cwd ?? ""}`;
      const from = watched.get(sessionId(place)) ?? watched.get(sessionId({ ...place, session: recording.root ?? "" }));
      const parents = unread.get(folder) ?? [];
      unread.set(folder, parents);
      if (from !== undefined && recording.usage) parents.push({ file, from });
      if (from !== undefined) return;
      for (const parent of parents.splice(0)) visit(parent.file, (its) => reader.skip(parent.file, its, parent.from));
      reader.read(file, recording, place);
    });
  }
  return reader.lines().filter(({ at }) => at >= since);
}
