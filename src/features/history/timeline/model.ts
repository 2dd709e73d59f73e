import type { Spent } from "../../../brake/budget/spend";
import type { Closure } from "../../../brake/entry";
import type { Evidence } from "../../../brake/verdict";

// What the timeline page is given. It is plain JSON of bounded size, and holds no markup.

/** A session by its key, or a named action by its name. Without `stop`, its latest events. */
export interface Subject {
  kind: "session" | "named";
  key: string;
  stop?: string | undefined;
}

export interface Mark {
  at: number;
  kind: "call" | "failure" | "hint" | "stop" | "user";
  /** The call, or what else happened. */
  title: string;
  /** Its error or outcome, or the words that were said. */
  detail: string;
  /** What a hint asks for, without the failure that it tells of. */
  advice?: string | undefined;
  /** A hint's level, as in `L2`. */
  tag?: string | undefined;
  /** Its number among the attempts that led to the stop. */
  attempt?: number | undefined;
  /** Spent from the first call shown through this one. */
  tokens?: number | undefined;
}

export interface PastStop extends Omit<Evidence, "key"> {
  id: string;
  at: number;
  subagent?: string | undefined;
  /** At a budget's stop: what its turn had spent. */
  turn?: Spent | undefined;
  closed?: { how: Closure; at: number; text?: string | undefined } | undefined;
}

export interface Timeline {
  subject: Subject;
  title: string;
  prompt?: string | undefined;
  /** Of the whole session, of which `marks` may be a part. */
  calls: number;
  failures: number;
  /** What the whole session has spent. */
  spent?: Spent | undefined;
  marks: Mark[];
  stop?:
    (PastStop & { text: string; rule: string; offer: string; ending: string; tokens: number | undefined }) | undefined;
}

export interface Tally {
  name: string;
  count: number;
}

export interface History {
  sessions: number;
  /** Logs that could not be read, and so are left out. */
  unreadable: number;
  stops: number;
  /** Those of the stops that were for a loop. */
  loops: number;
  byReason: Tally[];
  byAgent: Tally[];
  failing: Tally[];
  /** Spent between the first attempt and the stop, over the `measured` stops for which the agent recorded that. */
  tokens: number;
  measured: number;
  recentStops: { subject: Subject; title: string; stop: PastStop; tokens: number | undefined }[];
  recentSessions: { subject: Subject; title: string; prompt: string | undefined; at: number; calls: number }[];
}
