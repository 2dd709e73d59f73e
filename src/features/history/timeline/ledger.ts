import type { Entry } from "../../../brake/entry";
import type { Policy } from "../../../brake/policy";
import { apply, newSession } from "../../../brake/session";
import type { PastStop } from "./model";

/** A session's totals and stops. Calls are counted but not run through the engine, which keeps a long log quick to read. */
export class Ledger {
  readonly session = newSession();
  readonly stops: PastStop[] = [];
  calls = 0;
  failures = 0;
  /** When its last entry was written. */
  at = 0;

  constructor(private readonly policy: Policy) {}

  take(entry: Entry): void {
    this.at = entry.at;
    if (entry.type === "call") {
      if (entry.step.failure) this.failures++;
      this.calls++;
      return;
    }
    const before = this.session.stop;
    apply(this.session, entry, this.policy);
    const { stop, closed } = this.session;
    if (stop === before) return;
    const [latest, ending] = [this.stops.at(-1), closed.at(-1)];
    if (!stop) {
      if (latest && ending) latest.closed = { how: ending.how, at: ending.closedAt, text: ending.text };
    } else this.stops.push({ ...stop });
  }
}
