import type { AgentEvent } from "../../agents/adapter";
import type { SessionLog } from "../../store/sessions/session-log";
import { commandLineOf, guard, type Guarded } from "../gate/guard";
import type { LoadGate } from "../gate/ruling";
import { refuseGui } from "../status/red-flags";
import { refuseLifting } from "../stops/self-release";
import { countRefusal } from "./verdicts";

export interface Vetted extends Omit<Guarded, "refuse"> {
  /** Why the call must not run. */
  objection?: string | undefined;
}

/** Checks a call that is about to run: for an attempt to lift the brake, for a red flag on the screen, and at the gate. */
export async function vet(log: SessionLog, event: AgentEvent, loadGate: LoadGate): Promise<Vetted> {
  if (event.type !== "before-call") return {};
  const { call, subagent, background } = event;
  const ownObjection =
    refuseLifting(log, commandLineOf(event) ?? "", event.origin.cwd) ??
    (call.gui && refuseGui(log, call.gui, subagent));
  const { refuse, ...guarded }: Guarded = ownObjection ? { refuse: ownObjection } : await guard(log, event, loadGate);
  // A review in the background is no part of the conversation, which must not be warned or stopped for it.
  if (background) return { objection: refuse, flags: guarded.flags };
  if (!refuse) return guarded;
  // A refusal costs a request like any call, so an agent that keeps being refused is stopped.
  return { objection: refuse, warning: countRefusal(log, call, refuse, subagent)?.text };
}
