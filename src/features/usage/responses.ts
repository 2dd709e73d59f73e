import { statSync } from "node:fs";
import { findAgent } from "../../agents";
import { usageIn, type Usage, type UsageFormat } from "../../agents/history/usage";
import { addUsage, tokensOf, type Cursor, type ModelUsage, type Spending } from "../../brake/budget/spend";
import type { Session } from "../../brake/session";
import { withFile } from "../../store/journal/journal";
import { MEGABYTE } from "../../system/limits";
import { readLines } from "../../system/reading/lines";
import { fingerprint } from "../../text/fingerprint";

// Reads the model's responses from transcripts. Each hook reads on from the last, so a file's size costs nothing.

/** What is read of a transcript that grew while we were not watching. */
const FIRST_BYTES = 4 * MEGABYTE;
/** No one step writes more. */
const STEP_BYTES = 64 * MEGABYTE;

/** What a line adds to the responses before it. The cursor moves past it. */
export function takeUsage(cursor: Cursor, usage: Usage): ModelUsage | undefined {
  cursor.model = (usage.id === undefined ? usage.model : usage.split?.model) ?? cursor.model;
  if (usage.id === undefined || !usage.split || (usage.fallback && cursor.skipsFallbacks)) return undefined;
  cursor.skipsFallbacks ||= !usage.fallback;
  // A forked or resumed session writes old responses again.
  if (usage.at < cursor.since) return undefined;
  const { last } = cursor;
  const split = { ...usage.split, model: cursor.model };
  const added = last?.id === usage.id ? addUsage(split, last.usage, -1) : split;
  if (tokensOf(added) <= 0) return undefined;
  cursor.since = usage.at;
  cursor.last = { id: usage.id, usage: usage.split };
  return added;
}

export interface Reading {
  read: NonNullable<Spending["read"]>;
  responses: ModelUsage[];
}

export interface Occasion {
  subagent: string | undefined;
  /** In a transcript that we have not followed, earlier responses are history. */
  since: number;
  /** The session starts or gets a prompt, so it cannot have written much since the last hook. */
  opening: boolean;
}

function readOn(session: Session, path: string, format: UsageFormat, occasion: Occasion): Reading | undefined {
  const { cursors, forgottenUntil } = session.spend;
  const file = fingerprint(path);
  const known = cursors.find((cursor) => cursor.file === file);
  const since = Math.max(occasion.since, forgottenUntil + 1);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || (known ? stats.size === known.offset : stats.mtimeMs < since)) return undefined;
  const { size } = stats;
  const growth = size - (known?.offset ?? Infinity);
  const followed = known && growth > 0 && growth <= (occasion.opening ? FIRST_BYTES : STEP_BYTES);
  const afresh = { offset: Math.max(0, size - FIRST_BYTES), since: known?.since ?? 0 };
  const to: Cursor = followed ? { ...known } : { ...known, file, subagent: occasion.subagent, ...afresh };
  const responses: ModelUsage[] = [];
  withFile(path, (fd) => {
    to.offset = readLines(fd, to.offset, size, (line) => {
      const usage = usageIn(line, format);
      const added = usage && takeUsage(to, usage);
      if (added && (followed || usage.at >= since)) responses.push(added);
    });
  });
  return to.offset === known?.offset ? undefined : { read: { from: known?.offset, to }, responses };
}

/** A subagent's last response comes after its last hook, so the main agent's events read its transcript too. */
export function newResponses(session: Session, occasion: Occasion): Reading[] {
  const { agent, session: id = "", transcript } = session.origin ?? {};
  const { format, ofSubagent, subagents } = findAgent(agent)?.usage ?? {};
  if (!format || !transcript) return [];
  const followed = (): string[] => session.spend.cursors.flatMap(({ subagent }) => subagent ?? []);
  const all = (): (string | undefined)[] => [undefined, ...(subagents?.(transcript, id) ?? followed())];
  const writers = !ofSubagent ? [undefined] : occasion.subagent === undefined ? all() : [occasion.subagent];
  return writers.flatMap((subagent) => {
    const path = subagent === undefined ? transcript : ofSubagent?.(transcript, id, subagent);
    return (path && readOn(session, path, format, { ...occasion, subagent })) || [];
  });
}
