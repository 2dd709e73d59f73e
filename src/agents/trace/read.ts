import { parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import type { FileLine } from "../../system/reading/file-lines";
import type { TraceEvent } from "./event";
import { readTraceLine } from "./format";
import { AGENTS } from "..";
import { t } from "../../text/l10n";

/** A line that was skipped. A `torn` one is the last, cut off while it was being written. */
export interface Skipped {
  line: number;
  message: string;
  torn: boolean;
  /** It was read all the same, with some characters lost. */
  read?: true;
}

/** The events in the lines of a trace. A line without a time has that of the one before. */
export function* traceEvents(lines: Iterable<FileLine>, skip: (skipped: Skipped) => void): Generator<TraceEvent> {
  let now: number | undefined;
  let untimed = false;
  /** Time is counted from the first line that has one, so that the lines before it do not lie decades back. */
  let start = 0;
  for (const { text, number, unfinished } of lines) {
    const value = parseJson(text);
    try {
      const event = traceEventOf(value, now ?? 0);
      if (event.type === "call") {
        if (now === undefined && event.call.at === 0) untimed = true;
        else {
          if (now === undefined && untimed) start = event.call.at;
          now = event.call.at;
          event.call.at -= start;
        }
      } else if (event.at !== undefined) event.at -= start;
      yield event;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // With CR alone for line ends, a whole file looks like one unfinished line.
      const torn = unfinished && value === undefined && text.startsWith("{") && !text.includes("}\r{");
      skip({ line: number, message: torn ? t("the last line is cut off") : error.message, torn });
    }
  }
}

/** Reads one line of any agent's trace. */
export function traceEventOf(value: unknown, now: number): TraceEvent {
  return readTraceLine(value, now, AGENTS);
}
