import { historyFiles, type OnError } from "../../agents/history/find";
import type { Recording } from "../../agents/history/history";
import { recordingsIn, recordLines } from "../../agents/history/recording";
import { usageIn } from "../../agents/history/usage";
import { minutesBetween, sumOf, type Cursor, type ModelUsage, type Spent } from "../../brake/budget/spend";
import { mergeLine, type LedgerLine } from "../../store/sessions/usage-ledger";
import type { Home } from "../../store/settings/home";
import { fingerprint } from "../../text/fingerprint";
import { Pricer } from "./pricing";
import { takeUsage } from "./responses";

// What sessions spent while we were not watching, from the agents' own records.

/** A prompt has no time in a recording, so a response this long before a turn's first call counts as its own. */
const LEAD_MS = 60_000;

export interface Past {
  lines: LedgerLine[];
  /** By `sessionId`: the files that record each session. */
  files: Map<string, string[]>;
}

export function sessionId({ agent, session }: { agent: string; session: string }): string {
  return `${agent} ${session}`;
}

class PastReader {
  readonly turns = new Map<string, LedgerLine>();
  /** A forked session holds a copy of its parent's calls and responses. */
  private readonly seen = new Set<string>();
  private readonly pricer: Pricer;

  constructor(home: Home) {
    this.pricer = new Pricer(home.config.prices);
  }

  read(file: string, recording: Recording, place: Pick<LedgerLine, "agent" | "session" | "cwd" | "job">): void {
    const starts: number[] = [];
    const add = (at: number, spent: Partial<Spent>, unpriced?: ModelUsage[]): void => {
      const turn = starts.findLast((start) => start <= at + LEAD_MS) ?? 0;
      mergeLine(this.turns, { ...place, at, turn, ...sumOf(spent), unpriced });
    };
    const addResponse = (at: number, usage: ModelUsage): void => {
      const { unpriced, ...spent } = this.pricer.price([usage]);
      add(at, spent, unpriced);
    };
    let previous: number | undefined;
    for (const events of recording.events) {
      for (const event of events) {
        if (event.type === "prompt") previous = undefined;
        if (event.type !== "call") continue;
        const { at, input, batch } = event.call;
        if (previous === undefined) starts.push(at);
        if (this.isNew(`${at} ${batch ?? ""} ${input}`)) add(at, { calls: 1, minutes: minutesBetween(previous, at) });
        previous = at;
      }
    }
    const { tokens, dollars, usage: format } = recording;
    const last = starts.at(-1);
    if (tokens && last !== undefined) addResponse(last, { input: tokens, output: 0, dollars });
    if (!format) return;
    const cursor: Cursor = { file, offset: 0, since: 0 };
    for (const { text } of recordLines(file)) {
      const usage = usageIn(text, format);
      const added = usage && takeUsage(cursor, usage);
      if (added && this.isNew(`${usage.at} ${usage.id ?? ""} ${added.output}`)) addResponse(usage.at, added);
    }
  }

  private isNew(identity: string): boolean {
    return this.seen.size < this.seen.add(fingerprint(identity)).size;
  }
}

/** Reads the files that were written since then, but for the sessions that are `watched`. */
export function pastSpending(home: Home, since: number, watched: ReadonlySet<string>, onError: OnError): Past {
  const reader = new PastReader(home);
  const files = new Map<string, string[]>();
  for (const { file } of historyFiles(home, onError, since).toReversed()) {
    try {
      for (const recording of recordingsIn(file, () => undefined)) {
        const { agent, session = "", cwd, job } = recording;
        if (agent === undefined) continue;
        const id = sessionId({ agent, session });
        files.set(id, [...(files.get(id) ?? []), file]);
        if (!watched.has(id)) reader.read(file, recording, { agent, session, cwd, job });
      }
    } catch (error) {
      onError(file, error);
    }
  }
  return { lines: [...reader.turns.values()].filter(({ at }) => at >= since), files };
}
