import type { ReportedCall } from "../../agents/adapter";
import type { TraceEvent } from "../../agents/trace/format";
import { stepOf } from "../../brake/classify/step";
import type { Fact, Origin } from "../../brake/entry";
import { sendBack } from "../../brake/hints/unreported";
import { findStop, ownStop } from "../../brake/session";
import type { Evidence, Hint, Verdict } from "../../brake/verdict";
import { markUnseen } from "../../store/presence/notices";
import type { Log } from "../../store/sessions/log";
import { SessionLog, sessionKey } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { newId } from "../../system/files";
import { excerpt } from "../../text/excerpt";
import { releaseNamed } from "../named/release-named";
import { announceStop } from "../status/announce";

// What an agent's events do to its session. Hooks, terminals, `observe` and replay all come through here.

const PROMPT_LENGTH = 60;

/** The session's log, with this origin in it. */
export function openSession(home: Home, { origin }: { origin: Origin }): SessionLog {
  const log = new SessionLog(home, sessionKey(origin));
  const known = log.session.origin;
  const transcript = origin.transcript ?? known?.transcript;
  const moved = known?.cwd !== origin.cwd || known?.transcript !== transcript;
  if (!known || moved || known.process?.pid !== origin.process?.pid) {
    log.append([{ type: "origin", origin: { ...origin, transcript } }]);
  }
  return log;
}

/** Every stop opens here. An agent's parallel calls share the one that is written first. */
export function openStop(log: Log, evidence: Evidence, subagent: string | undefined): void {
  const id = newId();
  log.append([{ type: "stop", stop: { ...evidence, id, at: log.now, subagent } }]);
  const stop = findStop(log.session, id);
  if (!log.home || !stop) return;
  markUnseen(log.home, id, log.key);
  announceStop(log.home, stop, log.session.origin);
}

/** Appending a call runs it through the engine. This records what that decided, and returns each call's verdict. */
export function countCalls(log: Log, calls: ReportedCall[], subagent: string | undefined, mute = false): Verdict[] {
  if (log.paused) return [];
  const { outcomes } = log.session;
  const facts = calls.map((call): Fact => {
    const outcome = outcomes.find(({ callId }) => callId === call.id);
    const failed = outcome && { ok: false, cancelled: outcome.cancelled || call.cancelled };
    return { type: "call", step: stepOf({ ...call, ...failed, subagent }, log.config) };
  });
  const verdicts = log.append(facts).flatMap((verdict) => verdict ?? []);
  const evidence = verdicts.find(({ stop }) => stop)?.stop;
  const stopped = Boolean(log.session.stop ?? log.session.halted);
  if (evidence && !log.session.halted && !ownStop(log.session, subagent)) openStop(log, evidence, subagent);
  if (evidence ?? stopped) return verdicts.map(({ level }) => ({ level }));
  log.append(verdicts.flatMap(({ hint }) => (hint ? [{ type: "hint", hint, subagent, injected: !mute }] : [])));
  return verdicts;
}

/** What a person writes to an agent closes its stop, and those of the actions that it named. */
export function takePrompt(log: Log, text: string): void {
  const stop = log.session.stop ?? log.session.halted;
  log.append([{ type: "prompt", text: excerpt(text, PROMPT_LENGTH) }]);
  if (log.home) releaseNamed(log.home, log.session.names, stop);
}

/** With `strict`: the hint for an agent that ends its turn with these words and a failure unreported. */
export function sendTurnBack(log: Log, words: string | undefined, subagent: string | undefined): Hint | undefined {
  const { histories, stop, halted } = log.session;
  const history = histories.find((kept) => kept.subagent === subagent)?.history;
  const hint = history && !stop && !halted ? sendBack(history, words, log.config) : undefined;
  if (!hint || log.paused) return undefined;
  log.append([{ type: "hint", hint, subagent, injected: true }]);
  return hint;
}

/** Takes a line of the neutral trace format. */
export function takeTraceEvent(log: Log, event: TraceEvent): Partial<Verdict> {
  if (event.type === "call") return countCalls(log, [event.call], event.subagent)[0] ?? {};
  // What a subagent is told comes from its parent, not from the user, and its end is not that of the turn.
  const isMain = event.subagent === undefined;
  if (event.type === "prompt") {
    if (isMain) takePrompt(log, event.text ?? "");
    return {};
  }
  const hint = sendTurnBack(log, event.text, event.subagent);
  if (!hint && isMain) log.append([{ type: "turn-end" }]);
  return { hint };
}
