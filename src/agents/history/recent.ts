import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Call } from "../../brake/call";
import type { Home } from "../../store/settings/home";
import { modifiedAt } from "../../system/files";
import { asObject, asString, parseJson } from "../../system/json";
import { MEGABYTE } from "../../system/limits";
import { linesFromEnd } from "../../system/reading/tail";
import type { AgentSetup } from "../agent";
import type { TraceEvent } from "../trace/event";
import { transcriptsUnder, type OnError } from "./find";
import type { Database, TranscriptFormat } from "./history";

/** The latest calls of a session are within this much of its transcript's end. */
const TAIL_BYTES = 2 * MEGABYTE;

function latestIn(file: string, format: TranscriptFormat): TraceEvent[] {
  const unpacked = format.unpack?.(file);
  const lines = unpacked ? [...unpacked].map(({ text }) => text) : [...linesFromEnd(file, TAIL_BYTES)].reverse();
  const read = format.reader();
  const records = lines.map((line) => asObject(parseJson(line)) ?? {});
  const cwd = records.map((record) => asString(record.cwd ?? asObject(record.payload)?.cwd)).findLast(Boolean);
  // A host and a container may share the agent's folder, and each hears only its own sessions.
  // A worktree of this machine may have been deleted since, so it is the folder above that tells.
  return cwd !== undefined && !existsSync(dirname(cwd)) ? [] : records.flatMap((record) => read(record));
}

function changedIn(file: string, database: Database, since: number): TraceEvent[] {
  const events: TraceEvent[] = [];
  for (const recording of database.sessions(file, since)) for (const some of recording.events) events.push(...some);
  return events;
}

/** The calls that an agent's own history shows since then on this machine. Only files that have changed are read. */
export function recentCalls(home: Home, setup: AgentSetup, since: number, onError: OnError): Call[] {
  const { transcripts = [], database } = setup;
  function readIfChanged(file: string, read: () => TraceEvent[]): TraceEvent[] {
    // A database may have its latest changes in a file beside it.
    const hasChanged = (path: string): boolean => (modifiedAt(path) ?? 0) > since;
    try {
      return hasChanged(file) || (database && hasChanged(`${file}-wal`)) ? read() : [];
    } catch (error) {
      onError(file, error);
      return [];
    }
  }
  const inTranscripts = transcripts.flatMap((format) =>
    format
      .folders(home)
      .flatMap((root) => transcriptsUnder(root, format, onError))
      .flatMap((file) => readIfChanged(file, () => latestIn(file, format))),
  );
  const inDatabase = database
    ?.files(home)
    .flatMap((file) => readIfChanged(file, () => changedIn(file, database, since)));
  return [...inTranscripts, ...(inDatabase ?? [])].flatMap((event) =>
    event.type === "call" && event.call.at > since ? [event.call] : [],
  );
}
