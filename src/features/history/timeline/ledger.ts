import { basename } from "node:path";
import { agentName } from "../../../agents/names";
import type { Entry, Origin } from "../../../brake/entry";
import { excerpt } from "../../../text/excerpt";
import type { Policy } from "../../../brake/policy";
import { apply, newSession } from "../../../brake/session";
import type { PastStop } from "./model";

export function titleOf(origin: Origin | undefined): string {
  return agentName(origin?.agent ?? "") + (origin?.cwd ? ` in ${excerpt(basename(origin.cwd), 40)}` : "");
}

/** A session's totals and stops. Calls are counted but not run through the engine, which keeps a long log quick to read. */
export class Ledger {
  readonly session = newSession();
  readonly stops: PastStop[] = [];
  calls = 0;
  failures = 0;
  /** When its last entry was written. */
  at = 0;

  constructor(private readonly policy: Policy) {}

  /** Throws for a line that lacks its fields. */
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
    } else if (typeof stop.action === "string") this.stops.push({ ...stop });
  }
}
