import { join } from "node:path";
import { excerpt } from "../../text/excerpt";
import type { NamedAction } from "../../brake/named";
import type { Home } from "../settings/home";
import { appendRecords } from "../journal/journal";
import { FORMAT, VERSION } from "../version";

export interface NamedDecision {
  type: "record" | "stop" | "refuse" | "close" | "deliver" | "reset";
  rule?: string | undefined;
  stop?: string | undefined;
  /** Whether the agent was given advice or an answer. */
  injected?: boolean;
}

export function namedLogFile(home: Home): string {
  return join(home.state, "named.jsonl");
}

/** Named actions belong to no session, so their decisions are traced here. */
export function traceNamed(home: Home, { name, count, error }: NamedAction, decision: NamedDecision): void {
  appendRecords(namedLogFile(home), [
    { v: FORMAT, at: Date.now(), ...decision, action: excerpt(name), count, error, by: VERSION },
  ]);
}
