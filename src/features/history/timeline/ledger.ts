import type { Entry } from "../../../brake/entry";
import type { Policy } from "../../../brake/policy";
import { apply, newSession, openStops } from "../../../brake/session";
import { Costs } from "../../status/cost";
import type { PastStop } from "./model";

/** A session's totals and stops. Calls are counted but not run through the engine, which keeps a long log quick to read. */
export class Ledger {
  readonly session = newSession();
  readonly stops: PastStop[] = [];
  readonly costs = new Costs();
  calls = 0;
  failures = 0;
  /** When its last entry was written. */
  at = 0;

  constructor(private readonly policy: Policy) {}

  take(entry: Entry): void {
    this.at = entry.at;
    this.costs.take(entry);
    if (entry.type === "call") {
      if (entry.step.failure) this.failures++;
      this.calls++;
      return;
    }
    // A later run of a job only repeats the stop of an earlier one.
    if (entry.type === "stop" && entry.stop.parked !== undefined) return;
    const before = openStops(this.session);
    apply(this.session, entry, this.policy);
    for (const stop of openStops(this.session))
      if (!before.includes(stop)) this.stops.push({ ...stop, turn: stop.budget && this.session.spend.turn });
    for (const { id } of before) {
      const ending = this.session.closed.find((stop) => stop.id === id);
      const past = ending && this.stops.findLast((stop) => stop.id === id);
      if (past) past.closed = { how: ending.how, at: ending.closedAt, text: ending.text };
    }
  }
}
