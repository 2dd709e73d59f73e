import { asObject, parseJson, type JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { setups } from "..";
import { fileLines, type FileLine } from "../../system/file-lines";
import { traceEvents, type Skipped } from "../trace/read";
import type { RecordReader, Recording, TranscriptFormat } from "./history";

/** A transcript says whose it is within this many lines. */
const OPENING_LINES = 200;

export function transcriptFormats(): { agent: string; format: TranscriptFormat }[] {
  return [...setups("transcripts")].flatMap(([agent, formats]) => formats.map((format) => ({ agent, format })));
}

/** A file's records, one to a line. */
export function* recordLines(file: string): Generator<FileLine> {
  const unpacked = transcriptFormats()
    .map(({ format }) => format.unpack?.(file))
    .find(Boolean);
  if (!unpacked && file.endsWith(".zst")) throw new UserError("it is compressed; unpack it with zstd -d");
  yield* unpacked ?? fileLines(file);
}

function* eventsOf(lines: Iterable<FileLine>, read: RecordReader, skip: (line: Skipped) => void): Recording["events"] {
  for (const { text, number, unfinished } of lines) {
    const record = asObject(parseJson(text));
    if (!record)
      skip({ line: number, message: unfinished ? "the last line is cut off" : "not JSON", torn: unfinished });
    yield record ? read(record) : [];
  }
}

function isTraceLine({ tool, input, sessionId }: JsonObject): boolean {
  return (tool ?? input) !== undefined && sessionId === undefined;
}

function* joined(opening: FileLine[], rest: Iterable<FileLine>): Generator<FileLine> {
  yield* opening.splice(0);
  yield* rest;
}

function* oneByOne<T>(items: Iterable<T>): Generator<T[]> {
  for (const item of items) yield [item];
}

function recordingOf(file: string, lines: Generator<FileLine>, skip: (line: Skipped) => void): Recording {
  const opening: FileLine[] = [];
  const formats = transcriptFormats();
  for (let next; opening.length < OPENING_LINES && !(next = lines.next()).done;) {
    opening.push(next.value);
    const record = asObject(parseJson(next.value.text)) ?? {};
    if (isTraceLine(record)) break;
    for (const { agent, format } of formats) {
      const identity = format.identify(record, file);
      if (identity)
        return {
          agent,
          ...identity,
          usage: format.usage,
          events: eventsOf(joined(opening, lines), format.reader(), skip),
        };
    }
  }
  return { events: oneByOne(traceEvents(joined(opening, lines), skip)) };
}

/** The sessions in a transcript, a trace or a database, told apart by their content. Read each before the next. */
export function* recordingsIn(file: string, skip: (line: Skipped) => void): Generator<Recording> {
  const database = [...setups("database").values()].find((one) => one.holds(file));
  if (database) {
    yield* database.sessions(file);
    return;
  }
  const lines = recordLines(file);
  try {
    yield recordingOf(file, lines, skip);
  } finally {
    lines.return(undefined);
  }
}

/** The agent keeps all its sessions in one file, so the file does not say which is meant. */
export function sharesOneFile(agent: string | undefined): boolean {
  return setups("database").has(agent ?? "");
}
