import { statSync } from "node:fs";
import { findAgent } from "../../agents";
import type { RunningTotal, Transcript, UsageFormat } from "../../agents/history/usage";
import { cursorOf, type Cursor, type Spend, type Spending } from "../../brake/budget/spend";
import type { Session } from "../../brake/session";
import { withFile } from "../../store/journal/journal";
import { MEGABYTE } from "../../system/limits";
import { readLines } from "../../system/reading/lines";
import { fingerprint } from "../../text/fingerprint";
import { takeLine, type Counted } from "./counter";

// Reads the model's responses from transcripts. Each hook reads on from the last, so a file's size costs nothing.

/** What is read of a transcript that grew while we were not watching. */
const FIRST_BYTES = 4 * MEGABYTE;
/** No one step writes more. */
const STEP_BYTES = 64 * MEGABYTE;
/** A file system's clock may lag behind ours, or count in whole seconds. */
const FILE_CLOCK_MS = 60_000;

export interface Reading {
  read: NonNullable<Spending["read"]>;
  /** In the transcript's order. "history" stands for responses that are not ours to count. */
  found: (Counted | RunningTotal | "history")[];
}

export interface Occasion {
  now: number;
  /** In a transcript that we have not followed, earlier responses are history, or a fork's copy of its parent. */
  since: number;
  /** The session starts or gets a prompt, so it cannot have written much since the last hook. */
  opening: boolean;
}

function readOn(spend: Spend, source: Transcript, format: UsageFormat, occasion: Occasion): Reading | undefined {
  const { now, opening } = occasion;
  const file = fingerprint(source.file);
  const known = cursorOf(spend, file);
  const since = Math.max(occasion.since, spend.forgottenUntil + 1);
  const stats = statSync(source.file, { throwIfNoEntry: false });
  if (!stats?.isFile() || (known ? stats.size === known.offset : stats.mtimeMs < since - FILE_CLOCK_MS))
    return undefined;
  const { size } = stats;
  const growth = size - (known?.offset ?? Infinity);
  const followed = known && growth > 0 && growth <= (opening ? FIRST_BYTES : STEP_BYTES);
  const offset = followed ? known.offset : Math.max(0, size - FIRST_BYTES);
  const to: Cursor = { since: 0, ...known, file, subagent: source.subagent, offset };
  // A transcript that has shrunk was written anew, and we cannot tell what in it we have counted but by its time.
  const countedUntil = followed ? 0 : Math.max(0, ...(known?.recent ?? []).map(({ at }) => at + 1));
  const taken: (Counted | RunningTotal)[] = [];
  withFile(source.file, (fd) => {
    to.offset = readLines(fd, offset, size, (line) => {
      const item = takeLine(to, line, format, now);
      if (item) taken.push(item);
    });
  });
  const ownTurn = opening && source.subagent === undefined ? to.turnBegan : undefined;
  const first = followed ? occasion.since : Math.max(Math.min(since, ownTurn ?? since), countedUntil);
  const found: Reading["found"] = taken.map((item) => ("at" in item && item.at < first ? "history" : item));
  if (!followed && offset > 0) found.unshift("history");
  return to.offset === known?.offset ? undefined : { read: { from: known?.offset, to }, found };
}

/** What all the session's transcripts have gained. The main agent's comes last, since its totals include the others. */
export function newResponses({ origin, spend }: Session, occasion: Occasion): Reading[] {
  const { agent, session = "", transcript } = origin ?? {};
  const { format, subagents } = findAgent(agent)?.usage ?? {};
  if (!format || !transcript) return [];
  const sources = [...(subagents?.(transcript, session, occasion.since - FILE_CLOCK_MS) ?? []), { file: transcript }];
  return sources.flatMap((source) => readOn(spend, source, format, occasion) ?? []);
}

/** Whether the main transcript has gained something to count. This is cheaper than looking for its subagents' too. */
export function hasNewResponses({ origin, spend }: Session, now: number): boolean {
  const format = findAgent(origin?.agent)?.usage?.format;
  if (!format || !origin?.transcript || spend.since === undefined) return false;
  const reading = readOn(spend, { file: origin.transcript }, format, { now, since: spend.since, opening: false });
  return reading?.found.some((item) => item !== "history") ?? false;
}
