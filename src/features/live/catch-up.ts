import type { AgentEvent } from "../../agents/adapter";
import type { SessionLog } from "../../store/sessions/session-log";
import { countCalls } from "./driver";
import { countSpending } from "./spending";
import { sessionContext } from "../instructions/instructions";

function countMissed(log: SessionLog, { missed = [], subagent, type }: AgentEvent): string[] {
  const fresh = missed.filter(({ id }) => !log.session.outcomes.some(({ callId }) => callId === id));
  if (fresh.length === 0) return [];
  log.append(fresh.map(({ id = "" }) => ({ type: "outcome", callId: id, cancelled: false })));
  countSpending(log, { calls: fresh, subagent });
  // At a turn's end, a hint would send the agent back to work.
  const mute = type === "turn-end";
  const verdicts = countCalls(log, fresh, subagent, mute);
  return mute ? [] : verdicts.flatMap(({ hint }) => hint?.text ?? []);
}

/** Deals with what happened without a hook: failures, each counted once, and compaction. Returns texts for the model. */
export function catchUp(log: SessionLog, event: AgentEvent): string[] {
  return [...(event.uninstructed ? [sessionContext(log.home, log)] : []), ...countMissed(log, event)];
}
