import type { Entry } from "../../brake/entry";
import { newSession, type Session } from "../../brake/session";
import { messageOf } from "../../system/files";
import { logLastingFault } from "../presence/faults";
import type { Home } from "../settings/home";
import { asObject } from "../../system/json";
import { readLines } from "../../system/reading/lines";
import { asEntry, asSession } from "./entries";
import { bytesBefore, parseRecord, withFile } from "../journal/journal";

/**
 * How many bytes before the offset are remembered. They end in an entry's id, so they change if the log is replaced.
 */
const TAIL_LENGTH = 24;

export interface LogVisitor {
  entry(entry: Entry): void;
  /** The log was shortened here, and `session` is the state after all earlier entries. */
  state?(session: Session): void;
  /** The log was replaced or deleted, so what has been read no longer holds. */
  restart?(): void;
}

function visitLine(home: Home, line: string, visitor: LogVisitor): void {
  const record = parseRecord(line);
  if (record?.type === "fold") {
    const session = asSession({ ...newSession(), ...asObject(record.session) });
    if (session) visitor.state?.(session);
    return;
  }
  const entry = record && asEntry(record);
  if (!entry) return;
  try {
    visitor.entry(entry);
  } catch (error) {
    // Skip this entry and go on. Every later reader will hit it too, so the fault is logged only once.
    logLastingFault(home.root, `an event (${entry.type} ${entry.id}) was not counted: ${messageOf(error)}`);
  }
}

/** Reads a session's log. Each read continues where the last one ended. */
export class LogReader {
  offset = 0;
  tailBytes = "";

  constructor(
    private readonly home: Home,
    private readonly file: string,
  ) {}

  /** Reads no more than the last `tail` bytes. Returns whether the log exists. */
  readOn(visitor: LogVisitor, tail = Infinity): boolean {
    const found = withFile(this.file, (fd, size) => {
      if (bytesBefore(fd, this.offset, TAIL_LENGTH) !== this.tailBytes) this.rewind(visitor);
      if (size === this.offset) return true;
      this.offset = readLines(fd, Math.max(this.offset, size - tail), size, (line) =>
        visitLine(this.home, line, visitor),
      );
      this.tailBytes = bytesBefore(fd, this.offset, TAIL_LENGTH);
      return true;
    });
    if (!found) this.rewind(visitor);
    return found ?? false;
  }

  private rewind(visitor: LogVisitor): void {
    this.offset = 0;
    this.tailBytes = "";
    visitor.restart?.();
  }
}

export function readEntries(home: Home, file: string, entry: (entry: Entry) => void, tail?: number): void {
  new LogReader(home, file).readOn({ entry }, tail);
}
