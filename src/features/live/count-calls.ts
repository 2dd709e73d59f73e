import type { ReportedCall } from "../../agents/adapter";
import type { Fact } from "../../brake/entry";
import { stepOf } from "../../brake/classify/step";
import type { Verdict } from "../../brake/verdict";
import { newId } from "../../system/files";
import { markUnseen } from "../../store/presence/notices";
import type { SessionLog } from "../../store/sessions/session-log";

/** Runs finished calls through the engine, and records its decisions. Returns each call's verdict. */
export function countCalls(
  log: SessionLog,
  calls: ReportedCall[],
  subagent: string | undefined,
  mute = false,
): Verdict[] {
  const { outcomes } = log.session;
  const facts = calls.map((call): Fact => {
    const outcome = outcomes.find(({ callId }) => callId === call.id);
    const failed = outcome && { ok: false, cancelled: outcome.cancelled || call.cancelled };
    return { type: "call", step: stepOf({ ...call, ...failed, subagent }, log.home.config) };
  });
  const verdicts = log.append(facts).flatMap((verdict) => verdict ?? []);
  const evidence = verdicts.find(({ stop }) => stop)?.stop;
  const stopped = Boolean(log.session.stop ?? log.session.halted);
  if (evidence && !stopped) {
    const id = newId();
    log.append([{ type: "stop", stop: { ...evidence, id, at: Date.now(), subagent } }]);
    if (log.session.stop?.id === id) markUnseen(log.home, id, log.key);
  }
  if (evidence ?? stopped) return verdicts.map(({ level }) => ({ level }));
  log.append(verdicts.flatMap(({ hint }) => (hint ? [{ type: "hint", hint, subagent, injected: !mute }] : [])));
  return verdicts;
}
