import { asObject, parseJson, type JsonObject } from "../../system/json";
import type { Flaw } from "../../system/reading/decode";
import { UserError } from "../../system/user-error";
import { setups } from "..";
import { fileLines, type FileLine } from "../../system/reading/file-lines";
import { traceEvents, type Skipped } from "../trace/read";
import type { RecordReader, Recording, TranscriptFormat } from "./history";
import { t } from "../../text/l10n";

/** A transcript says whose it is within this many lines. */
const OPENING_LINES = 200;
const MAX_GLUED = 20;

export function transcriptFormats(): { agent: string; format: TranscriptFormat }[] {
  return [...setups("transcripts")].flatMap(([agent, formats]) => formats.map((format) => ({ agent, format })));
}

/** A file's records, one to a line. */
export function* recordLines(file: string, onFlaw?: (flaw: Flaw) => void): Generator<FileLine> {
  const unpacked = transcriptFormats()
    .map(({ format }) => format.unpack?.(file))
    .find(Boolean);
  if (!unpacked && file.endsWith(".zst")) throw new UserError(t("it is compressed; unpack it with zstd -d"));
  yield* unpacked ?? fileLines(file, onFlaw);
}

/** Two writers at once can leave their records on one line. */
function recordsIn(line: string): JsonObject[] | undefined {
  const whole = asObject(parseJson(line));
  if (whole) return [whole];
  for (const { index } of [...line.matchAll(/\}\{"/g)].slice(0, MAX_GLUED)) {
    const first = asObject(parseJson(line.slice(0, index + 1)));
    if (!first) continue;
    const rest = recordsIn(line.slice(index + 1));
    return rest && [first, ...rest];
  }
  return undefined;
}

function* eventsOf(lines: Iterable<FileLine>, read: RecordReader, skip: (line: Skipped) => void): Recording["events"] {
  for (const { text, number, unfinished } of lines) {
    const records = recordsIn(text);
    if (!records)
      skip({ line: number, message: unfinished ? t("the last line is cut off") : t("not JSON"), torn: unfinished });
    yield records?.flatMap((record) => read(record)) ?? [];
  }
}

function* traceOf(opening: FileLine[], rest: Iterable<FileLine>, skip: (line: Skipped) => void): Recording["events"] {
  requireTrace(opening);
  for (const event of traceEvents(joined(opening, rest), skip)) yield [event];
}

/** A file of which nothing can be read gets one message, and not one for each line. */
function requireTrace(opening: FileLine[]): void {
  const skipped: Skipped[] = [];
  const [event] = traceEvents(opening, (line) => skipped.push(line));
  const [first] = skipped;
  if (event || !first || first.torn) return;
  throw new UserError(
    t("it is not a transcript that we know, nor a trace (line {line}: {message})", {
      line: first.line,
      message: first.message,
    }),
  );
}

function isTraceLine({ tool, input, sessionId }: JsonObject): boolean {
  return (tool ?? input) !== undefined && sessionId === undefined;
}

function* joined(opening: FileLine[], rest: Iterable<FileLine>): Generator<FileLine> {
  yield* opening.splice(0);
  yield* rest;
}

function recordingOf(file: string, lines: Generator<FileLine>, skip: (line: Skipped) => void): Recording {
  const opening: FileLine[] = [];
  const formats = transcriptFormats();
  let isTrace = false;
  for (let next; opening.length < OPENING_LINES && !(next = lines.next()).done;) {
    opening.push(next.value);
    const record = asObject(parseJson(next.value.text)) ?? {};
    isTrace ||= isTraceLine(record);
    for (const { agent, format } of isTrace ? [] : formats) {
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
  return { events: traceOf(opening, lines, skip) };
}

/** The sessions in a transcript, a trace or a database, told apart by their content. Read each before the next. */
export function* recordingsIn(file: string, skip: (line: Skipped) => void): Generator<Recording> {
  const database = [...setups("database").values()].find((one) => one.holds(file));
  if (database) {
    yield* database.sessions(file);
    return;
  }
  const lines = recordLines(file, (flaw) => skip({ ...flaw, torn: false, read: true }));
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
