import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { hostOf } from "../../agents/learning/files";
import type { Evidence, SavedClaim, Witness } from "../../learning/claims/claim";
import { blamedIn, testedBy, trialOf, type Trial } from "../../learning/claims/trial";
import { keptClaims, type Claims, type KeptClaim } from "../../store/sessions/claims";
import { readEntries } from "../../store/sessions/log-reader";
import { logFile, storedSessions } from "../../store/sessions/session-log";
import { expandTilde, type Home } from "../../store/settings/home";
import { exists } from "../../system/disk/tree";
import { modifiedAt } from "../../system/files";
import { findProgram } from "../../system/processes/programs";
import { excerpt } from "../../text/excerpt";

// What the sessions and the machine say about a claim. Things are looked up: nothing is run, and no variable is read.

const SESSIONS = 50;
const TAIL_BYTES = 300_000;
/** A failure longer ago than this is not taken for the reason why a note was written. */
const FRESH_MS = 6 * 3_600_000;
/** A hook writes a call down a little after the call has ended. */
const LAG_MS = 60_000;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

/** The failure behind a claim: the last call that tried what it names, unless that worked. `trials` are in order. */
function failureBehind(claim: SavedClaim, trials: Trial[]): { failure: Trial; blamed: string[] } | undefined {
  const failure = trials.findLast((trial) => trial.error !== undefined && blamedIn(claim, trial).length > 0);
  if (!failure) return undefined;
  const blamed = blamedIn(claim, failure);
  const since = trials.slice(trials.indexOf(failure));
  const hasWorked = since.some((trial) => trial.error === undefined && testedBy(trial, { ...claim, blamed }));
  return hasWorked ? undefined : { failure, blamed };
}

function savedAt(file: string): number {
  return Math.min(modifiedAt(file) ?? Infinity, Date.now());
}

export class Investigator {
  /** Every claim that was asked about and that evidence could refute, with what is now known of it. */
  readonly seen: KeptClaim[] = [];
  private stored: Claims | undefined;
  private sessions: { key: string; modified: number }[] | undefined;
  private readonly bySession = new Map<string, Trial[]>();

  constructor(private readonly home: Home) {}

  get kept(): Claims {
    return (this.stored ??= keptClaims(this.home));
  }

  /** For text that is about to be saved, by the session with this key if it is known. */
  atWrite(file: string | undefined, session: string | undefined): Witness {
    const trials = session === undefined ? [] : this.trialsIn(session);
    const witness: Witness = (claim) => {
      const behind = failureBehind(claim, trials);
      if (!behind) return claim.stated ? this.lookUp({ ...claim, file: file ?? "", since: Date.now() }) : undefined;
      return { kind: "failed", subject: excerpt(behind.blamed[0] ?? "", 60), error: behind.failure.error ?? "" };
    };
    witness.knowsFailure = () => trials.some(({ error }) => error !== undefined);
    return witness;
  }

  /** For the claims of a file. */
  inFile(file: string): Witness {
    const witness: Witness = (claim) => {
      const isSame = (kept: KeptClaim): boolean =>
        kept.file === file && kept.mark === claim.mark && kept.names.join() === stored(claim).names.join();
      const known = this.kept.claims.find(isSame);
      const current = known ? this.updated(known) : this.firstSeen(file, claim);
      if (current) this.seen.push(current);
      return current?.refuted;
    };
    let knows: boolean | undefined;
    witness.knowsFailure = () =>
      (knows ??=
        this.kept.claims.some((kept) => kept.file === file) ||
        this.trialsBefore(savedAt(file)).some(({ error }) => error !== undefined));
    return witness;
  }

  /** A kept claim, in the light of what has happened since the last check. */
  updated(claim: KeptClaim, from = this.kept.checkedAt - LAG_MS): KeptClaim {
    if (claim.refuted) return claim;
    const tests = this.trialsAfter(Math.max(from, claim.since)).filter((trial) => testedBy(trial, claim));
    const success = tests.find(({ error }) => error === undefined);
    const failedAt = tests.findLast(({ error }) => error !== undefined)?.at ?? claim.failedAt;
    const worked = success && ({ kind: "worked", subject: testedBy(success, claim) ?? "", at: success.at } as const);
    return { ...claim, failedAt, refuted: worked ?? this.lookUp({ ...claim, failedAt }) };
  }

  private firstSeen(file: string, claim: SavedClaim): KeptClaim | undefined {
    const since = savedAt(file);
    const behind = failureBehind(claim, this.trialsBefore(since));
    // A long clause is about more than one thing that a call could put to the test.
    if (!behind && (!claim.stated || claim.names.length > 3 || claim.scope.length > 3)) return undefined;
    const blamed = behind?.blamed.map((name) => excerpt(name, 60));
    return this.updated({ ...stored(claim), file, since, blamed, failedAt: behind?.failure.at }, 0);
  }

  /** Presence refutes "missing", and never "broken". */
  private lookUp({ says, names, scope, file, failedAt }: KeptClaim): Evidence | undefined {
    const { home } = this;
    const [subject = "", other] = names;
    if ((says !== "missing" && says !== "unset") || other !== undefined || scope.length > 0) return undefined;
    if (file && hostOf(file, home)?.setup?.().runsElsewhere?.(file, home)) return undefined;
    if (VARIABLE.test(subject)) return Object.hasOwn(home.env, subject) ? { kind: "set", subject } : undefined;
    const asFile = subject.startsWith("~/") ? expandTilde(subject, home.user) : subject;
    const asProgram = (): string | undefined =>
      subject.includes("/")
        ? undefined
        : (findProgram(subject, home.env) ?? findProgram(subject.toLowerCase(), home.env));
    const path = isAbsolute(asFile) && exists(asFile) ? asFile : asProgram();
    if (says === "unset" || path === undefined) return undefined;
    // If it was there already when the agent could not find it, the agent has a PATH or a disk of its own.
    const changed = statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    return changed > (failedAt ?? 0) ? { kind: "found", subject, path } : undefined;
  }

  private trialsBefore(time: number): Trial[] {
    return this.trialsAfter(time - FRESH_MS).filter(({ at }) => at <= time);
  }

  private trialsAfter(time: number): Trial[] {
    this.sessions ??= storedSessions(this.home).slice(0, SESSIONS);
    return this.sessions
      .filter(({ modified }) => modified > time - LAG_MS)
      .flatMap(({ key }) => this.trialsIn(key).filter(({ at }) => at > time))
      .sort((a, b) => a.at - b.at);
  }

  private trialsIn(session: string): Trial[] {
    const known = this.bySession.get(session);
    if (known) return known;
    const trials: Trial[] = [];
    readEntries(
      this.home,
      logFile(this.home, session),
      (entry) => {
        const trial = entry.type === "call" && trialOf(entry.step);
        if (trial) trials.push(trial);
      },
      TAIL_BYTES,
    );
    this.bySession.set(session, trials);
    return trials;
  }
}

/** A note's words may hold a secret, and are kept only as excerpts. */
function stored(claim: SavedClaim): SavedClaim {
  const kept = (words: string[]): string[] => words.slice(0, 8).map((word) => excerpt(word, 100));
  return { ...claim, names: kept(claim.names), scope: kept(claim.scope) };
}
