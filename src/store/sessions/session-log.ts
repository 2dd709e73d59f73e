import { existsSync, utimesSync } from "node:fs";
import { join, sep } from "node:path";
import type { Entry, Origin } from "../../brake/entry";
import { fingerprint } from "../../text/fingerprint";
import { apply, newSession, passOver, type Session } from "../../brake/session";
import type { Verdict } from "../../brake/verdict";
import { asSession } from "./entries";
import {
  createFile,
  listFolder,
  modifiedAt,
  newId,
  readText,
  removeFile,
  replaceFile,
  unlessMissing,
} from "../../system/files";
import type { Home } from "../settings/home";
import { appendRecords, bytesBefore, parseRecord, withFile } from "../journal/journal";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { entriesOf, type Log, type NewFact } from "./log";
import { LogReader } from "./log-reader";
import { pausedUntil } from "./pause";
import type { Config } from "../settings/config";
import { shorten } from "../journal/shorten";
import { fromStored, toStored } from "../journal/stored-names";
import { FORMAT, VERSION } from "../version";
import { inProject, underRun, type ProjectHome } from "../settings/project";

/** A checkpoint is written once this many bytes of log lie after the last, which bounds what a hook must read. */
const CHECKPOINT_BYTES = 4096;
/** Enough bytes to hold the whole `end` entry of a session. */
const END_BYTES = 256;
const EXTENSION = ".jsonl";

/**
 * The session's file name. The launcher looks in a payload for the part between the first dot and any `~`, so an id
 * that cannot be a file name becomes a word that every payload holds.
 */
export function sessionKey({ agent, session }: Pick<Origin, "agent" | "session">): string {
  return `${agent}.${/^[\w.-]{1,100}$/.test(session) ? session : `session_id~${fingerprint(session)}`}`;
}

export function sessionsFolder(home: Home): string {
  return join(home.state, "sessions");
}

export function keyOfFile(name: string): string | undefined {
  return name.endsWith(EXTENSION) ? name.slice(0, -EXTENSION.length) : undefined;
}

export function logFile(home: Home, key: string): string {
  return join(sessionsFolder(home), key + EXTENSION);
}

/** Every stored session, the most recently written first. */
export function storedSessions(home: Home): { key: string; modified: number }[] {
  const folder = sessionsFolder(home);
  return listFolder(folder)
    .flatMap((name) => {
      const key = keyOfFile(name);
      return key === undefined ? [] : { key, modified: modifiedAt(folder + sep + name) ?? 0 };
    })
    .sort((a, b) => b.modified - a.modified);
}

/** Whether a session's log ends with its `end` entry. That is much cheaper than reading the whole log. */
export function endsWithEnd(home: Home, key: string): boolean {
  const tail = withFile(logFile(home, key), (fd, size) => bytesBefore(fd, size, END_BYTES)) ?? "";
  const last = /\n(.*)\n$/.exec(tail)?.[1] ?? "";
  return last.includes('"end"') && parseRecord(last)?.type === "end";
}

/** The sessions that have an open stop or an undelivered answer, or that the user has stopped. */
export function waitingSessions(home: Home): string[] {
  return listFolder(join(home.state, "waiting"));
}

/**
 * A session's append-only log, and the state worked out from it. Each writer appends and then reads up to the end, so
 * all writers agree on the order.
 */
export class SessionLog implements Log {
  session: Session = newSession();
  private readonly reader: LogReader;
  private checkpointed = 0;
  private hasPassedOver = false;
  private placed: { cwd: string | undefined; run: string | undefined; home: ProjectHome } | undefined;
  private readonly checkpoint: string;
  private readonly marker: string;

  constructor(
    private userHome: Home,
    readonly key: string,
    private readonly place = inProject,
    /** For the status: uneventful calls are passed over, until an eventful one comes or we write. */
    private skims = false,
  ) {
    const home = userHome;
    this.reader = new LogReader(home, logFile(home, key));
    this.checkpoint = join(home.state, "checkpoints", `${key}.json`);
    this.marker = join(home.state, "waiting", key);
    this.restore();
    this.refresh();
  }

  /** With the settings of the project that the session works in. */
  get home(): ProjectHome {
    const { cwd, run } = this.session.origin ?? {};
    if (!this.placed || this.placed.cwd !== cwd || this.placed.run !== run?.id) {
      const home = this.place(this.userHome, cwd);
      this.placed = { cwd, run: run?.id, home: run ? underRun(home, run.limits) : home };
    }
    return this.placed.home;
  }

  set home(home: Home) {
    this.userHome = home;
    this.placed = undefined;
  }

  get config(): Config {
    return this.home.config;
  }

  get now(): number {
    return Date.now();
  }

  /** Whether this session is paused, or all sessions are. */
  get paused(): boolean {
    return this.session.pausedUntil > Date.now() || pausedUntil(this.home) !== undefined;
  }

  /** Applies the entries written since the last read, and returns the verdicts on its calls by entry id. */
  refresh(): Map<string, Verdict> {
    const verdicts = new Map<string, Verdict>();
    const eventful: Entry[] = [];
    this.reader.readOn({
      entry: (entry) => {
        if (this.skims && passOver(this.session, entry)) {
          this.hasPassedOver = true;
          return;
        }
        if (this.skims && entry.type === "call") eventful.push(entry);
        const verdict = apply(this.session, entry, this.config);
        if (verdict) verdicts.set(entry.id, verdict);
      },
      state: (session) => (this.session = session),
      restart: () => {
        this.session = newSession();
        this.checkpointed = 0;
      },
    });
    if (eventful.length > 0) this.stopSkimming();
    return verdicts;
  }

  private stopSkimming(): void {
    this.skims = false;
    if (!this.hasPassedOver) return;
    this.hasPassedOver = false;
    this.session = newSession();
    this.reader.offset = this.checkpointed = 0;
    this.reader.tailBytes = "";
    this.restore();
    this.refresh();
  }

  append(facts: readonly NewFact[]): (Verdict | undefined)[] {
    if (facts.length === 0) return [];
    this.stopSkimming();
    const entries = entriesOf(facts, this.now);
    appendRecords(logFile(this.home, this.key), entries);
    const verdicts = this.refresh();
    this.mark();
    if (this.reader.offset - this.checkpointed >= CHECKPOINT_BYTES) this.save();
    return entries.map(({ id }) => verdicts.get(id));
  }

  /** Shows that a hook is still holding this session. */
  beat(): void {
    unlessMissing(() => utimesSync(this.marker, new Date(), new Date()));
  }

  lastBeat(): number {
    return modifiedAt(this.marker) ?? 0;
  }

  /** Drops all but the last `keep` bytes, and appends a `fold` line with the whole state, so that no count is lost. */
  shorten(keep: number): void {
    this.stopSkimming();
    const { session } = this;
    const line = (fact: object): object => ({ v: FORMAT, at: session.heardAt, ...fact, by: VERSION, id: newId() });
    const before = session.origin ? [line({ type: "origin", origin: session.origin })] : [];
    const file = logFile(this.home, this.key);
    const written = new Date(modifiedAt(file) ?? 0);
    shorten(file, { keep, before, after: [line({ type: "fold", session })], size: this.reader.offset });
    this.refresh();
    this.save();
    // Restore the file's time, since its age decides when it is pruned.
    if (this.session.heardAt === session.heardAt) utimesSync(file, written, written);
  }

  /** Deletes the session from the state directory. */
  remove(): void {
    for (const file of [logFile(this.home, this.key), this.checkpoint, this.marker]) removeFile(file);
  }

  /** Creates or removes the marker file that tells the launcher, without starting Node, that something waits. */
  private mark(): void {
    const { stop, stoppedByUser, undelivered, phase } = this.session;
    const waits = phase !== "ended" && Boolean(stop ?? stoppedByUser ?? undelivered[0]);
    if (waits === existsSync(this.marker)) return;
    if (waits) createFile(this.marker, "");
    else removeFile(this.marker);
    // Another writer may have appended meanwhile, which could make the marker wrong.
    const seen = this.reader.offset;
    this.refresh();
    if (this.reader.offset !== seen) this.mark();
  }

  private restore(): void {
    // A short session has no checkpoint, and checking for the file is cheaper than failing to open it.
    if (!existsSync(this.checkpoint)) return;
    const saved = fromStored(asObject(parseJson(readText(this.checkpoint))) ?? {});
    const offset = asNumber(saved.offset);
    const session = asSession(saved.session);
    if (saved.by !== VERSION || offset === undefined || !session) return;
    this.session = session;
    this.reader.offset = this.checkpointed = offset;
    this.reader.tailBytes = asString(saved.tailBytes) ?? "";
  }

  private save(): void {
    const { session } = this;
    const { offset, tailBytes } = this.reader;
    replaceFile(this.checkpoint, JSON.stringify(toStored({ v: FORMAT, by: VERSION, offset, tailBytes, session })));
    this.checkpointed = offset;
  }
}
