import type { Entry } from "../../brake/entry";
import { newSession, type Session } from "../../brake/session";
import { messageOf } from "../../system/files";
import { logLastingFault } from "../presence/faults";
import type { Home } from "../settings/home";
import { asObject } from "../../system/json";
import { readLines } from "../../system/reading/lines";
import { asEntry, asSession } from "./entries";
import { bytesBefore, parseRecord, withFile } from "../journal/journal";

/** The bytes before an offset end in an entry's id, so they show whether the log is still the same one. */
const TAIL_LENGTH = 24;

export interface LogVisitor {
  entry(entry: Entry): void;
  /** The log was shortened here, and this session stands for all that came before. */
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
    // The entries after it still count. Every later reader meets it again, which is no news.
    logLastingFault(home.root, `an event (${entry.type} ${entry.id}) was not counted: ${messageOf(error)}`);
  }
}

/** The one reader of a session's log. Each read takes in what has been written since the last. */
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
