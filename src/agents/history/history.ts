import type { Span } from "../../brake/budget/spans";
import type { Home } from "../../store/settings/home";
import type { FileLine } from "../../system/reading/file-lines";
import { asString, type JsonObject } from "../../system/json";
import type { TraceEvent } from "../trace/event";
import type { Usage, UsageFormat } from "./usage";

/** Takes a session's records in order, and returns the events that each completes. */
export type RecordReader = (record: JsonObject) => TraceEvent[];

/** How an agent keeps its own record of a session, in JSON Lines. */
export interface TranscriptFormat {
  /** The folders under which its transcripts lie. */
  folders(home: Home): string[];
  /** By its path from one of those, with forward slashes. */
  isTranscript: RegExp;
  /** Another file has all of this session, as after a migration. */
  isSuperseded?(file: string): boolean;
  /** Which session a record belongs to, if it is of this format and says so. */
  identify(record: JsonObject, file: string): { session: string; cwd?: string | undefined } | undefined;
  /** The records of a file of this agent's that is not plain JSON Lines. Undefined for any other. */
  unpack?(file: string): Iterable<FileLine> | undefined;
  reader(): RecordReader;
  usage: UsageFormat;
}

/** How an agent keeps all its sessions in one file. */
export interface Database {
  /** They need not exist. */
  files(home: Home): string[];
  holds(file: string): boolean;
  /** Read each before the next. With `since`, those that have not changed since then may be left out. */
  sessions(file: string, since?: number): Iterable<Recording>;
}

export function timeOf(record: JsonObject): number {
  return Date.parse(asString(record.timestamp) ?? "");
}

const MAX_PENDING = 1024;

/** Remembers a call until its result comes. Some never do, so the oldest are forgotten. */
export function keep<Value>(pending: Map<string, Value>, id: string, value: Value): void {
  pending.set(id, value);
  const [oldest] = pending.keys();
  if (pending.size > MAX_PENDING && oldest !== undefined) pending.delete(oldest);
}

/** One past session, or one subagent's part of it. A trace has only its events. */
export interface Recording {
  agent?: string;
  session?: string;
  cwd?: string | undefined;
  /** How to find each response's tokens in the file, where it has them. */
  usage?: UsageFormat;
  /** Each response's tokens, where they are not in lines of a file. */
  responses?: Usage[];
  /** The whole session's, where the file has only that. */
  tokens?: number | undefined;
  /** The same by model, with what was spent on the side. */
  totals?: Usage[];
  /** The session at the top of those that this one was started from. */
  root?: string | undefined;
  job?: string | undefined;
  /** An even share of those for each response in a span. Ask once the events have been read. */
  shareOf?: (span: Span) => number | undefined;
  /** Those of each record in turn, so that a long stretch without any can be interrupted too. */
  events: Iterable<Iterable<TraceEvent>>;
}
