import type { ReportedCall } from "../../agents/adapter";
import { UNFINISHED, type Call } from "../../brake/call";
import { stepOf } from "../../brake/classify/step";
import type { Fact } from "../../brake/entry";
import { ownStop } from "../../brake/session";
import type { Evidence, Hint, Verdict } from "../../brake/verdict";
import type { Log } from "../../store/sessions/log";
import { newId } from "../../system/files";
import { withoutOpening } from "../../text/tags";

// Appending a call runs it through the engine. What the engine decides is then written down as entries of its own.

/** Every stop opens here. An agent's parallel calls share the one that is written first. */
export function openStop(log: Log, evidence: Evidence, subagent: string | undefined): void {
  log.append([{ type: "stop", stop: { ...evidence, id: newId(), at: log.now, subagent } }]);
}

/** Returns the verdicts, without their hints if the agent is stopped. `injected` says that hints will reach the model. */
export function recordVerdicts(
  log: Log,
  verdicts: Verdict[],
  subagent: string | undefined,
  injected: boolean,
): Verdict[] {
  const evidence = verdicts.find(({ stop }) => stop)?.stop;
  const stopped = Boolean(log.session.stop ?? log.session.stoppedByUser);
  if (evidence && !log.session.stoppedByUser && !ownStop(log.session, subagent)) openStop(log, evidence, subagent);
  if (evidence ?? stopped) return verdicts.map(({ level }) => ({ level }));
  log.append(verdicts.flatMap(({ hint }) => (hint ? [{ type: "hint", hint, subagent, injected }] : [])));
  return verdicts;
}

export function countCalls(log: Log, calls: ReportedCall[], subagent: string | undefined, injected = true): Verdict[] {
  if (calls.length === 0 || log.paused) return [];
  const { outcomes } = log.session;
  const facts = calls.map((call): Fact => {
    const outcome = outcomes.find(({ callId }) => callId === call.id);
    const failed = outcome && (outcome.cancelled ? UNFINISHED : { ok: false });
    return { type: "call", step: stepOf({ ...call, ...failed, subagent }, log.config) };
  });
  const verdicts = log.append(facts).flatMap((verdict) => verdict ?? []);
  return recordVerdicts(log, verdicts, subagent, injected);
}

/** Counts a call that we refuse, since not every agent reports that back. Returns a hint to go with the refusal. */
export function countRefusal(
  log: Log,
  call: Pick<Call, "tool" | "name" | "input" | "gui">,
  reason: string,
  subagent: string | undefined,
): Hint | undefined {
  if (log.paused) return undefined;
  const refused = { ...call, ok: false, cancelled: true, output: withoutOpening(reason), at: log.now, subagent };
  const [verdict] = log.append([{ type: "refused-call", step: stepOf(refused, log.config) }]);
  return verdict && recordVerdicts(log, [verdict], subagent, true)[0]?.hint;
}
