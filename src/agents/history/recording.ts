import { statSync } from "node:fs";
import { asArray, asObject, parseJson, type JsonObject } from "../../system/json";
import { readText } from "../../system/files";
import { UserError } from "../../system/user-error";
import { hermesSessions, isDatabase } from "../hermes/state-db";
import { fileLines, type FileLine } from "../../system/file-lines";
import { traceEvents, type Skipped } from "../trace/read";
import { TRANSCRIPTS } from "./formats";
import type { RecordReader, Recording } from "./history";

/** A transcript says whose it is within this many lines. */
const OPENING_LINES = 200;
/** Older releases of Gemini CLI keep a session as one JSON document, which cannot be read in pieces. */
const MAX_DOCUMENT_BYTES = 32 << 20;

function isDocument(file: string): boolean {
  return /[/\\]chats[/\\]session-[^/\\]*\.json$/.test(file);
}

/** A file's records, one to a line. */
export function* recordLines(file: string): Generator<FileLine> {
  if (file.endsWith(".zst")) throw new UserError("it is compressed; unpack it with zstd -d");
  yield* isDocument(file) ? documentLines(file) : fileLines(file);
}

function* documentLines(file: string): Generator<FileLine> {
  if (statSync(file).size > MAX_DOCUMENT_BYTES) throw new UserError("it is one JSON document, and too large to load");
  const { messages, ...header } = asObject(parseJson(readText(file))) ?? {};
  if (!messages) throw new UserError("not a session in JSON");
  for (const record of [header, ...asArray(messages)])
    yield { text: JSON.stringify(record), number: 1, unfinished: false };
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
  for (let next; opening.length < OPENING_LINES && !(next = lines.next()).done;) {
    opening.push(next.value);
    const record = asObject(parseJson(next.value.text)) ?? {};
    if (isTraceLine(record)) break;
    for (const [agent, format] of TRANSCRIPTS) {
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

/** The sessions in a transcript, a trace or Hermes' database, told apart by their content. Read each before the next. */
export function* recordingsIn(file: string, skip: (line: Skipped) => void): Generator<Recording> {
  if (isDatabase(file)) {
    yield* hermesSessions(file);
    return;
  }
  const lines = recordLines(file);
  try {
    yield recordingOf(file, lines, skip);
  } finally {
    lines.return(undefined);
  }
}
