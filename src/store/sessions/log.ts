import type { Entry, Fact } from "../../brake/entry";
import { apply, newSession, type Session } from "../../brake/session";
import type { Verdict } from "../../brake/verdict";
import { newId } from "../../system/files";
import type { Config } from "../settings/config";
import type { Home } from "../settings/home";
import { FORMAT, VERSION } from "../version";

export type NewFact = Fact & { id?: string };

/** A session's entries and the state worked out from them, on disk or in memory. */
export interface Log {
  readonly key: string;
  readonly session: Session;
  readonly config: Config;
  /** Where it is stored. A log without a home has no effect outside itself. */
  readonly home?: Home;
  readonly now: number;
  readonly paused: boolean;
  /**
   * Writes the facts and returns a verdict for each. Entries that other writers appended first are taken into account.
   */
  append(facts: readonly NewFact[]): (Verdict | undefined)[];
}

export function entriesOf(facts: readonly NewFact[], at: number): Entry[] {
  return facts.map(({ id = newId(), ...fact }) => ({ v: FORMAT, at, ...fact, by: VERSION, id }));
}

/** The log of a replay. Its owner sets the clock, and takes the entries out. */
export class MemoryLog implements Log {
  readonly key = "";
  readonly session = newSession();
  readonly paused = false;
  readonly entries: Entry[] = [];
  now = 0;

  constructor(readonly config: Config) {}

  append(facts: readonly NewFact[]): (Verdict | undefined)[] {
    return entriesOf(facts, this.now).map((entry) => {
      this.entries.push(entry);
      return apply(this.session, entry, this.config);
    });
  }
}
